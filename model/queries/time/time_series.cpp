#include "model/queries/time/time_series.h"

#include "model/base/statistics.h"

namespace etscope {

void TimeSeries::add(std::span<const Ticks> perRun) {
    if (perRun_.empty()) {
        perRun_.assign(perRun.begin(), perRun.end());
        return;
    }
    for (std::size_t run = 0; run < perRun.size(); ++run) {
        perRun_[run] += perRun[run];
    }
}

std::optional<FractionalTicks> TimeSeries::mean() const {
    if (runs_ == 0) {
        return std::nullopt;
    }
    return perRun_.empty() ? FractionalTicks{} : etscope::mean(perRun_);
}

std::optional<FractionalTicks> TimeSeries::median() const {
    return perRun_.empty() ? mean() : etscope::median(perRun_);
}

}  // namespace etscope
