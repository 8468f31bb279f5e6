#include "model/queries/time/time_series.h"

#include <algorithm>
#include <functional>

#include "model/base/statistics.h"

namespace etscope {
namespace {

/// Far below half, so the median of a rare row is 0.
bool isRareAmong(std::size_t count, std::size_t runs) {
    return count * 8 <= runs;
}

}  // namespace

TimeSeries::TimeSeries(std::size_t runs, std::size_t additions)
    : runs_(runs), all_(isRareAmong(additions, runs) ? 0 : runs) {}

void TimeSeries::addRare(std::size_t run, Ticks time) {
    const auto place = std::ranges::lower_bound(rare_, run, {}, &RareTime::run);
    if (place != rare_.end() && place->run == run) {
        place->time += time;
    } else if (isRareAmong(rare_.size() + 1, runs_)) {
        rare_.insert(place, {run, time});
    } else {
        *this = TimeSeries(perRun());
        all_[run] = time;
    }
}

void TimeSeries::add(const TimeSeries& other) {
    if (empty()) {
        *this = other;
        return;
    }
    if (all_.empty() && !other.all_.empty()) {
        *this = TimeSeries(perRun());
    }
    std::transform(other.all_.begin(), other.all_.end(), all_.begin(), all_.begin(), std::plus{});
    for (const RareTime& rare : other.rare_) {
        add(rare.run, rare.time);
    }
}

TimeSeries TimeSeries::pick(std::span<const std::size_t> positions) const {
    TimeSeries picked(positions.size(), all_.size());
    if (!all_.empty()) {
        std::ranges::transform(positions, picked.all_.begin(), [&](std::size_t at) { return all_[at]; });
    }
    for (const RareTime& rare : rare_) {
        const auto place = std::ranges::lower_bound(positions, rare.run);
        if (place != positions.end() && *place == rare.run) {
            picked.add(place - positions.begin(), rare.time);
        }
    }
    return picked;
}

Ticks TimeSeries::operator[](std::size_t run) const {
    if (!all_.empty()) {
        return all_[run];
    }
    const auto place = std::ranges::lower_bound(rare_, run, {}, &RareTime::run);
    return place != rare_.end() && place->run == run ? place->time : Ticks{};
}

std::vector<Ticks> TimeSeries::perRun() const {
    std::vector<Ticks> times = all_;
    times.resize(runs_);
    for (const RareTime& rare : rare_) {
        times[rare.run] = rare.time;
    }
    return times;
}

std::optional<FractionalTicks> TimeSeries::mean() const {
    if (runs_ == 0) {
        return std::nullopt;
    }
    Ticks total = sum(all_);
    for (const RareTime& rare : rare_) {
        total += rare.time;
    }
    return FractionalTicks{fractional(total).count / static_cast<double>(runs_)};
}

std::optional<FractionalTicks> TimeSeries::median() const {
    if (runs_ == 0) {
        return std::nullopt;
    }
    return all_.empty() ? FractionalTicks{} : etscope::median(all_);
}

}  // namespace etscope
