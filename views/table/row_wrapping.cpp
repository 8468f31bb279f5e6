#include "views/table/row_wrapping.h"

#include <QTreeView>
#include <algorithm>
#include <utility>

#include "views/table/cost_bar_delegate.h"
#include "views/table/report_model.h"

namespace etscope {

void RowWrapping::followWidths() {
    // With rows of different heights, Qt measures all those between the viewport and a row that it seeks.
    constexpr std::size_t kMostUnevenRows = 1000;
    std::optional<int> lines;
    if (model_.table().rows.size() > kMostUnevenRows) {
        lines = 1;
        for (int column = 0; column < model_.columnCount(); ++column) {
            for (const QModelIndex& cell : mayWrap(column) ? model_.sampleOf(column) : QModelIndexList()) {
                lines = std::max(*lines, linesOfText(cell));
            }
        }
    }
    if (std::exchange(linesOfAll_, lines) != lines || !lines) {
        view_.setUniformRowHeights(lines.has_value());
        view_.doItemsLayout();
    }
}

int RowWrapping::linesAt(const QModelIndex& cell) const {
    return !linesOfAll_ && mayWrap(cell.column()) ? linesOfText(cell) : linesOfAll_.value_or(1);
}

bool RowWrapping::mayWrap(int column) const {
    return model_.table().columns[column].kind == ColumnKind::Text && !view_.isColumnHidden(column);
}

int RowWrapping::linesOfText(const QModelIndex& cell) const {
    const bool isIndented = model_.isTree() && cell.column() == view_.treePosition();
    const int indent = isIndented ? (model_.rowAt(cell).depth + 1) * view_.indentation() : 0;
    const QFontMetrics metrics(cell.data(Qt::FontRole).value<QFont>().resolve(view_.font()));
    return static_cast<int>(
        linesOfCell(cell.data().toString(), metrics, view_.columnWidth(cell.column()) - indent).size());
}

}  // namespace etscope
