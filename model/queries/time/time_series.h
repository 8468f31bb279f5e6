#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/base/ticks.h"

namespace etscope {

/// Several rows summed run by run, since the percentile of a sum is not the sum of percentiles.
class TimeSeries {
public:
    explicit TimeSeries(std::size_t runs = 0) : runs_(runs) {}

    void add(std::span<const Ticks> perRun);

    /// Empty until something is added.
    std::span<const Ticks> perRun() const { return perRun_; }
    /// Absent without runs.
    std::optional<FractionalTicks> mean() const;
    std::optional<FractionalTicks> median() const;

private:
    std::size_t runs_;
    std::vector<Ticks> perRun_;
};

}  // namespace etscope
