#include "model/queries/work/roofline.h"

namespace etscope {

Roofline rooflineOf(const Profile& profile, const Workload& workload, const Progress& progress) {
    const TimeScale& scale = profile.timeScale();
    const std::shared_ptr<const MethodWork> method = methodWork(profile, workload, progress);
    Roofline roofline;
    for (const OperatorTimes& times : workload.operators) {
        const Work work = method->of(times.op);
        const std::optional<double> rate = gigaflopsOf(work, times.median, scale);
        if (const std::optional<double> intensity = intensityOf(work); rate && intensity && *rate > 0) {
            roofline.operators.push_back({times.op, times.mean, times.median,
                                          work.macs.value_or(Tally{}).count, *rate, *intensity,
                                          work.bytesAreEstimated});
        }
    }
    const auto isTrusted = [&](const RatedOperator& op) { return isLongEnoughToRate(op.median, scale); };
    const bool anyTrusted = std::ranges::any_of(roofline.operators, isTrusted);
    for (const RatedOperator& op : roofline.operators) {
        if (!anyTrusted || isTrusted(op)) {
            roofline.best = {std::max(roofline.best.gigaflops, op.gigaflops),
                             std::max(roofline.best.gigabytesPerSecond, op.gigabytesPerSecond())};
        }
    }
    return roofline;
}

bool isLongEnoughToRate(FractionalTicks median, const TimeScale& scale) {
    constexpr double kShortestMicroseconds = 10;
    return scale.convert(median, TimeUnit::Microseconds) >= kShortestMicroseconds;
}

}  // namespace etscope
