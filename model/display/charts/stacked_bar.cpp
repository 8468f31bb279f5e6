#include "model/display/charts/stacked_bar.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace etscope {

std::vector<int> stackEdges(std::span<const double> values, int left, int width) {
    const double total = std::accumulate(values.begin(), values.end(), 0.0);
    const double columnsPerUnit = total > 0 ? std::max(width, 1) / total : 0;
    std::vector<int> edges{left};
    double before = 0;
    for (const double value : values) {
        before += value;
        edges.push_back(left + static_cast<int>(std::lround(before * columnsPerUnit)));
    }
    return edges;
}

}  // namespace etscope
