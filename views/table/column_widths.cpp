#include "views/table/column_widths.h"

#include <algorithm>
#include <numeric>

namespace etscope {

std::vector<int> fitColumns(std::span<const ColumnNeed> needs, int available) {
    std::vector<int> widths(needs.size());
    const auto totalUnder = [&](int cap) {
        std::ranges::transform(needs, widths.begin(), [cap](const ColumnNeed& need) {
            return std::max(need.least, std::min(need.wanted, cap));
        });
        return std::accumulate(widths.begin(), widths.end(), 0);
    };
    int fitting = 0;
    for (int tooWide = available + 1; tooWide - fitting > 1;) {
        const int cap = std::midpoint(fitting, tooWide);
        (totalUnder(cap) <= available ? fitting : tooWide) = cap;
    }
    totalUnder(fitting);
    return widths;
}

}  // namespace etscope
