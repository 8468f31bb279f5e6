#include "views/table/column_widths.h"

#include <algorithm>
#include <numeric>

namespace etscope {
namespace {

int widthUnder(const ColumnNeed& column, int longestText) {
    return column.canWrap ? std::min(longestText + column.indent, column.width) : column.width;
}

std::vector<ColumnNeed> withoutWhatCannotFit(std::span<const ColumnNeed> columns, int available,
                                             TextWidths text) {
    std::vector<ColumnNeed> kept(columns.begin(), columns.end());
    int spare = available - essentialWidth(columns, text);
    for (ColumnNeed& column : kept) {
        if (column.dispensable) {
            column.width = widthUnder(column, text.keptWhole) <= spare ? column.width : 0;
            spare -= widthUnder(column, text.keptWhole);
        }
    }
    return kept;
}

}  // namespace

std::vector<int> fitColumns(std::span<const ColumnNeed> columns, int available, TextWidths text) {
    const std::vector<ColumnNeed> kept = withoutWhatCannotFit(columns, available, text);
    std::vector<int> widths(kept.size());
    const auto totalUnder = [&](int longestText) {
        std::ranges::transform(kept, widths.begin(),
                               [&](const ColumnNeed& column) { return widthUnder(column, longestText); });
        return std::accumulate(widths.begin(), widths.end(), 0);
    };
    int fitting = text.shortest;
    for (int tooWide = available + 1; tooWide - fitting > 1;) {
        const int tried = std::midpoint(fitting, tooWide);
        (totalUnder(tried) <= available ? fitting : tooWide) = tried;
    }
    totalUnder(fitting);
    return widths;
}

int essentialWidth(std::span<const ColumnNeed> columns, TextWidths text) {
    return std::accumulate(columns.begin(), columns.end(), 0, [&](int sum, const ColumnNeed& column) {
        return sum + (column.dispensable ? 0 : widthUnder(column, text.keptWhole));
    });
}

}  // namespace etscope
