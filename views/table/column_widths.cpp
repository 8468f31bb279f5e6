#include "views/table/column_widths.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace etscope {

namespace {

std::vector<ColumnNeed> withoutWhatCannotFit(std::vector<ColumnNeed> needs, int available) {
    const int third = available / 3;
    for (const ColumnNeed& need : needs) {
        available -= need.least;
    }
    for (auto need = needs.rbegin(); need != needs.rend() && available < 0; ++need) {
        if (need->dispensable) {
            available += std::exchange(*need, {}).least;
        }
    }
    if (available < 0 && !needs.empty() && needs.front().least > third) {
        needs.front().least = std::max(third, needs.front().least + available);
    }
    return needs;
}

}  // namespace

std::vector<int> fitColumns(std::span<const ColumnNeed> columns, int available) {
    const std::vector<ColumnNeed> needs = withoutWhatCannotFit({columns.begin(), columns.end()}, available);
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
