// The arithmetic and the bytes of a selection, and how its rate compares.
#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/display/details/describers.h"
#include "model/queries/module_tree.h"
#include "model/queries/work/module_work.h"
#include "model/queries/work/peers.h"
#include "model/reports/table/cell_text.h"

namespace etscope {
namespace {

std::string tallyText(const std::optional<Tally>& tally, std::string (*format)(std::int64_t),
                      bool estimated = false) {
    if (!tally || !tally->known()) {
        return {};
    }
    return fmt::format("{}{}{}", tally->isBound() ? markSign(Mark::Kind::AtMost) : "",
                       estimated ? markSign(Mark::Kind::Estimated) : "", format(tally->count));
}

FactGroup workFacts(const DetailsContext& context, const Work& work, const std::vector<Ticks>& samples,
                    bool timeIsEstimated) {
    const std::optional<FractionalTicks> time =
        samples.empty() ? std::nullopt : std::optional(median(samples));
    const TimeScale& scale = context.profile.timeScale();
    const auto figure = [](std::optional<double> value, const char* unit, bool estimated) {
        return value ? fmt::format("{}{} {}", estimated ? markSign(Mark::Kind::Estimated) : "",
                                   formatNumber(*value), unit)
                     : "";
    };
    FactGroup group{"Work in one run"};
    group.add({"MACs", tallyText(work.macs, formatLargeCount)});
    group.add({"Rate", figure(gigaflopsOf(work, time, scale), "GFLOP/s", timeIsEstimated)});
    group.add(
        {"Data moved",
         tallyText(work.bytes, formatBytes, work.bytesAreEstimated),
         {},
         figure(gigabytesPerSecondOf(work, time, scale), "GB/s", timeIsEstimated || work.bytesAreEstimated)});
    group.add({"Intensity", figure(intensityOf(work), "FLOP per byte", work.bytesAreEstimated)});
    if (work.macs && work.macs->isBound()) {
        group.add({"", "A dimension is dynamic, so the count is an upper bound and no rate can be given."});
    }
    return group;
}

/// Answers whether the row is slow or just large.
std::string sentenceOnPeers(const DetailsContext& context, OperatorId op) {
    const auto comparisons =
        compareWithPeers(context.profile, rooflineOf(context.profile, context.workload, context.progress));
    const auto found = comparisons.find(op);
    if (found == comparisons.end()) {
        return {};
    }
    constexpr double kAboutAsFast = 0.8;
    const PeerComparison& peers = found->second;
    const char* verdict = peers.fraction >= kAboutAsFast ? "Not slow for its size"
                          : peers.hasFasterTwin ? "Slower than another operator with the same shapes, so "
                                                  "something may have disturbed the recording"
                          : peers.isFarBelow()  ? "Slow for its size"
                          : peers.byteFraction >= 1
                              ? "Slow for its arithmetic, but it moves data faster than similar operators"
                              : "A little slow for its size";
    return fmt::format(
        "{}: it runs at {:.0f}% of the median rate of the {} other operators of its type, which is {} "
        "GFLOP/s.",
        verdict, peers.fraction * 100, peers.peers, formatNumber(peers.gigaflops));
}

}  // namespace

FactGroup operatorWorkFacts(const DetailsContext& context, OperatorId id, const std::vector<Ticks>& samples) {
    const Work work = methodWork(context.profile, context.workload, context.progress)->of(id);
    FactGroup group = workFacts(context, work, samples, context.catalog.operators[id].estimated);
    group.add({"", work.macs ? sentenceOnPeers(context, id) : ""});
    return group;
}

FactGroup callWorkFacts(const DetailsContext& context, std::optional<InstructionId> call,
                        const std::vector<Ticks>& samples) {
    Work work;
    for (const WorkItem& item : methodWork(context.profile, context.workload, context.progress)->items) {
        if (item.place && context.catalog.operators[*item.place].instruction == call) {
            work.add(item.work);
        }
    }
    // Whichever of its operators did the work, the call's time holds it.
    work.exceedsItsTime = false;
    return workFacts(context, work, samples, false);
}

FactGroup moduleWorkFacts(const DetailsContext& context, const std::string& path, const Rows& rows,
                          const Filter& filter, const std::vector<Ticks>& samples) {
    const bool folded = path.find('*') != path.npos;
    const auto tree = moduleTree(context.profile, context.workload.method, folded);
    const auto byNode = moduleWork(context.profile, context.workload,
                                   {.backend = filter.backend, .foldRepeats = folded}, context.progress);
    const auto node = std::ranges::find(tree->nodes, path, &ModuleNode::path);
    const Work work = node == tree->nodes.end() ? Work() : (*byNode)[node - tree->nodes.begin()];
    const std::shared_ptr<const MethodWork> method =
        methodWork(context.profile, context.workload, context.progress);
    std::vector<OperatorId> products;
    bool estimated = false;
    for (const OperatorTimes* row : rows) {
        estimated = estimated || (!path.empty() && context.catalog.operators[row->op].estimated);
        if (method->of(row->op).macs) {
            products.push_back(row->op);
        }
    }
    FactGroup group = workFacts(context, work, samples, estimated);
    group.add({"", products.size() == 1 ? sentenceOnPeers(context, products.front()) : ""});
    return group;
}

}  // namespace etscope
