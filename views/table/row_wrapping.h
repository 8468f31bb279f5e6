#pragma once

#include <QModelIndex>
#include <map>
#include <optional>

class QTreeView;

namespace etscope {

class ReportModel;
struct Row;

/// The width that a tree's branches take from a cell.
int indentOf(const QTreeView& view, const ReportModel& model, const QModelIndex& cell);

/// Makes a view's rows high enough for the texts that their columns are too narrow for.
class RowWrapping {
public:
    RowWrapping(QTreeView& view, const ReportModel& model) : view_(view), model_(model) {}

    /// After the columns have new widths.
    void followWidths();
    /// How many lines high the row of a cell is.
    int linesAt(const QModelIndex& cell) const;

private:
    bool mayWrap(int column) const;
    int linesOfText(const QModelIndex& cell) const;

    QTreeView& view_;
    const ReportModel& model_;
    /// Set for a long table, all of whose rows are equally high.
    std::optional<int> linesOfAll_;
    mutable std::map<const Row*, int> linesOfRow_;
};

}  // namespace etscope
