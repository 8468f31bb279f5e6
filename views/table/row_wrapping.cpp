#include "views/table/row_wrapping.h"

#include <QTreeView>
#include <algorithm>
#include <utility>

#include "views/table/column_widths.h"
#include "views/table/cost_bar_delegate.h"
#include "views/table/report_model.h"

namespace etscope {

int indentOf(const QTreeView& view, const ReportModel& model, const QModelIndex& cell) {
    const bool isIndented = model.isTree() && cell.column() == view.treePosition();
    return isIndented ? (model.rowAt(cell).depth + 1) * view.indentation() : 0;
}

void RowWrapping::followWidths() {
    // With rows of different heights, Qt measures all those between the viewport and a row that it seeks.
    constexpr std::size_t kMostUnevenRows = 1000;
    // A text that needs more is cut short, so that one odd name does not make every row high.
    constexpr int kMostEvenLines = 3;
    std::optional<int> lines;
    if (model_.listing().rows.size() > kMostUnevenRows) {
        lines = 1;
        for (int column = 0; column < model_.columnCount(); ++column) {
            for (const QModelIndex& cell : mayWrap(column) ? model_.sampleOf(column) : QModelIndexList()) {
                const int needed = linesOfText(cell);
                lines = std::max(*lines, needed <= kMostEvenLines ? needed : 1);
            }
        }
    }
    linesOfRow_.clear();
    if (std::exchange(linesOfAll_, lines) != lines || !lines) {
        view_.setUniformRowHeights(lines.has_value());
        view_.doItemsLayout();
    }
}

int RowWrapping::linesAt(const QModelIndex& cell) const {
    if (linesOfAll_) {
        return *linesOfAll_;
    }
    // For the whole row, since Qt asks only the cells that are in view and keeps the answer.
    const auto [known, isNew] = linesOfRow_.try_emplace(&model_.rowAt(cell), 1);
    for (int column = 0; isNew && column < model_.columnCount(); ++column) {
        if (mayWrap(column)) {
            known->second = std::max(known->second, linesOfText(cell.siblingAtColumn(column)));
        }
    }
    return known->second;
}

bool RowWrapping::mayWrap(int column) const {
    return model_.head().columns[column].kind == ColumnKind::Text && !view_.isColumnHidden(column);
}

int RowWrapping::linesOfText(const QModelIndex& cell) const {
    const QFontMetrics metrics(cell.data(Qt::FontRole).value<QFont>().resolve(view_.font()));
    return static_cast<int>(linesOfCell(cell.data().toString(), metrics,
                                        view_.columnWidth(cell.column()) - indentOf(view_, model_, cell))
                                .size());
}

}  // namespace etscope
