#pragma once

#include <QModelIndex>
#include <optional>

class QTreeView;

namespace etscope {

class ReportModel;

/// Makes a view's rows high enough for the texts that their columns are too narrow for.
class RowWrapping {
public:
    RowWrapping(QTreeView& view, const ReportModel& model) : view_(view), model_(model) {}

    /// After the columns have new widths.
    void followWidths();
    /// How many lines of text a cell asks of its row.
    int linesAt(const QModelIndex& cell) const;

private:
    bool mayWrap(int column) const;
    int linesOfText(const QModelIndex& cell) const;

    QTreeView& view_;
    const ReportModel& model_;
    /// Set for a long table, all of whose rows are as high as the highest.
    std::optional<int> linesOfAll_;
};

}  // namespace etscope
