#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace etscope {

/// Bins of equal width, on a linear or a logarithmic scale.
struct Bins {
    /// Ascending, and one more than there are bins.
    std::vector<double> edges;
    bool logarithmic = false;

    std::size_t size() const { return edges.size() - 1; }
    /// A value outside the edges belongs to the nearest bin.
    std::size_t binOf(double value) const;
    std::vector<std::size_t> count(std::span<const double> values) const;
};

/// Whether a linear axis would crush most of the values against its start, as one cold run can.
bool suitsLogScale(std::span<const double> values);

/// Bins that cover the values, of which there must be one. All must be finite.
Bins chooseBins(std::span<const double> values);

}  // namespace etscope
