#pragma once

#include <QModelIndex>
#include <vector>

class QTreeView;

namespace etscope {

class ReportModel;

/// Makes a view's rows high enough for the texts that their columns are too narrow for.
class RowWrapping {
public:
    RowWrapping(QTreeView& view, const ReportModel& model) : view_(view), model_(model) {}

    /// After the columns have new widths. `narrowed` are those that may be too narrow for a text.
    void follow(std::vector<int> narrowed);
    /// How many lines of text a cell asks of its row.
    int linesAt(const QModelIndex& cell) const;

private:
    int linesOfText(const QModelIndex& cell) const;

    QTreeView& view_;
    const ReportModel& model_;
    /// The columns in which each cell has its own number of lines.
    std::vector<int> measured_;
    int leastLines_ = 1;
};

}  // namespace etscope
