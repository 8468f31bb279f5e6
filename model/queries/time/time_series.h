#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "model/base/ticks.h"

namespace etscope {

/// A time for each run: of one row, or of several summed run by run, since the percentile of a sum is not
/// the sum of percentiles. A row that is rare takes memory only for the runs that it is in.
class TimeSeries {
public:
    TimeSeries() = default;
    /// `additions` is how many calls of add(run, time) will follow, if that is known.
    explicit TimeSeries(std::size_t runs, std::size_t additions = 0);
    explicit TimeSeries(std::vector<Ticks> perRun) : runs_(perRun.size()), all_(std::move(perRun)) {}

    /// `time` is never negative.
    void add(std::size_t run, Ticks time) {
        if (all_.empty()) {
            addRare(run, time);
        } else {
            all_[run] += time;
        }
    }
    /// `other` is over the same runs.
    void add(const TimeSeries& other);
    /// The runs at these positions, which ascend.
    TimeSeries pick(std::span<const std::size_t> positions) const;

    /// Whether nothing was added.
    bool empty() const { return all_.empty() && rare_.empty(); }
    Ticks operator[](std::size_t run) const;
    std::vector<Ticks> perRun() const;
    /// Absent without runs.
    std::optional<FractionalTicks> mean() const;
    std::optional<FractionalTicks> median() const;

private:
    struct RareTime {
        std::size_t run = 0;
        Ticks time;
    };

    void addRare(std::size_t run, Ticks time);

    std::size_t runs_ = 0;
    /// At most one of these two is in use. The second is sorted by run.
    std::vector<Ticks> all_;
    std::vector<RareTime> rare_;
};

}  // namespace etscope
