#include "model/base/statistics.h"

#include <algorithm>
#include <numeric>

namespace etscope {

Ticks sum(std::span<const Ticks> samples) {
    return std::accumulate(samples.begin(), samples.end(), Ticks{});
}

FractionalTicks mean(std::span<const Ticks> samples) {
    return {fractional(sum(samples)).count / static_cast<double>(samples.size())};
}

FractionalTicks percentileInPlace(std::span<Ticks> samples, double percent) {
    const auto shorter = [](Ticks a, Ticks b) { return a.count < b.count; };
    const double rank = static_cast<double>(samples.size() - 1) * percent / 100;
    const auto below = samples.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(samples.begin(), below, samples.end(), shorter);
    const double weight = rank - static_cast<double>(below - samples.begin());
    const double low = fractional(*below).count;
    if (weight == 0) {
        return {low};
    }
    const double high = fractional(*std::min_element(below + 1, samples.end(), shorter)).count;
    return {low + (high - low) * weight};
}

FractionalTicks percentile(std::span<const Ticks> samples, double percent) {
    std::vector<Ticks> copy(samples.begin(), samples.end());
    return percentileInPlace(copy, percent);
}

FractionalTicks median(std::span<const Ticks> samples) {
    return percentile(samples, 50);
}

}  // namespace etscope
