#include "model/display/charts/histogram.h"

#include <algorithm>
#include <cmath>

namespace etscope {
namespace {

constexpr double kFewestBins = 10;
constexpr double kMostBins = 40;
/// The largest value over the median, from which a logarithmic axis reads better.
constexpr double kLogScaleRatio = 10;

}  // namespace

std::size_t Bins::binOf(double value) const {
    return std::upper_bound(edges.begin() + 1, edges.end() - 1, value) - edges.begin() - 1;
}

std::vector<std::size_t> Bins::count(std::span<const double> values) const {
    std::vector<std::size_t> counts(size());
    for (const double value : values) {
        ++counts[binOf(value)];
    }
    return counts;
}

bool suitsLogScale(std::span<const double> values) {
    if (values.empty()) {
        return false;
    }
    std::vector<double> ordered(values.begin(), values.end());
    const auto middle = ordered.begin() + (std::ssize(ordered) - 1) / 2;
    std::nth_element(ordered.begin(), middle, ordered.end());
    const auto [low, high] = std::ranges::minmax(values);
    return low > 0 && high > kLogScaleRatio * *middle;
}

Bins chooseBins(std::span<const double> values) {
    auto [low, high] = std::ranges::minmax(values);
    if (low == high) {
        // Around the value, and never across zero.
        const double margin = low == 0 ? 1 : std::abs(low) / 10;
        low -= low == 0 ? 0 : margin;
        high += margin;
    }
    const double wanted = std::ceil(2 * std::sqrt(static_cast<double>(values.size())));
    const int count = static_cast<int>(std::clamp(wanted, kFewestBins, kMostBins));
    Bins bins{.logarithmic = suitsLogScale(values)};
    for (int edge = 0; edge <= count; ++edge) {
        const double fraction = static_cast<double>(edge) / count;
        bins.edges.push_back(bins.logarithmic ? low * std::pow(high / low, fraction)
                                              : std::lerp(low, high, fraction));
    }
    return bins;
}

}  // namespace etscope
