#include "views/table/row_wrapping.h"

#include <QTreeView>
#include <algorithm>
#include <utility>

#include "views/table/cost_bar_delegate.h"
#include "views/table/report_model.h"

namespace etscope {

void RowWrapping::follow(std::vector<int> narrowed) {
    // With rows of different heights, Qt measures all those between the viewport and a row that it seeks.
    constexpr std::size_t kMostUnevenRows = 2000;
    int lines = 1;
    if (model_.table().rows.size() > kMostUnevenRows) {
        for (const int column : std::exchange(narrowed, {})) {
            for (const QModelIndex& cell : model_.sampleOf(column)) {
                lines = std::max(lines, linesOfText(cell));
            }
        }
    }
    const bool heightsChange = lines != leastLines_ || !narrowed.empty() || !measured_.empty();
    leastLines_ = lines;
    measured_ = std::move(narrowed);
    if (heightsChange) {
        view_.setUniformRowHeights(measured_.empty());
        view_.doItemsLayout();
    }
}

int RowWrapping::linesAt(const QModelIndex& cell) const {
    return std::ranges::count(measured_, cell.column()) != 0 ? linesOfText(cell) : leastLines_;
}

int RowWrapping::linesOfText(const QModelIndex& cell) const {
    const bool isIndented = model_.isTree() && cell.column() == view_.treePosition();
    const int indent = isIndented ? (model_.rowAt(cell).depth + 1) * view_.indentation() : 0;
    const QFontMetrics metrics(cell.data(Qt::FontRole).value<QFont>().resolve(view_.font()));
    return static_cast<int>(
        linesOfCell(cell.data().toString(), metrics, view_.columnWidth(cell.column()) - indent).size());
}

}  // namespace etscope
