#pragma once

#include <QObject>
#include <QString>
#include <string>
#include <vector>

#include "views/table/column_widths.h"

class QMenu;
class QTreeView;

namespace etscope {

class ReportModel;

/// Which of a report's columns a view shows, in what order and how wide. The user's choices are remembered.
class ColumnLayout : public QObject {
    Q_OBJECT

public:
    /// See ReportView::Options for `id` and `preferred`.
    ColumnLayout(QTreeView& view, const ReportModel& model, const QString& id,
                 std::vector<std::string> preferred);

    /// After the model has a new table.
    void arrange();
    /// After the view has a new width. Where room is short, the last of the preferred columns are left out.
    void fit();
    /// From left to right.
    std::vector<int> shownColumns() const;
    void addChoicesTo(QMenu& menu);

private:
    QString keyOf(int column, const char* setting) const;
    std::vector<int> columnsInOrder() const;
    bool isShownByDefault(int column) const;
    void order();
    void handOutSpareWidth(std::vector<int>& widths) const;
    ColumnNeed measure(int column) const;

    QTreeView& view_;
    const ReportModel& model_;
    QString group_;
    std::vector<std::string> preferred_;
    /// The columns to show, from left to right.
    std::vector<int> wanted_;
    std::vector<ColumnNeed> needs_;
    /// Tells the layout's own resizing from the user's.
    bool isAdjusting_ = false;
};

}  // namespace etscope
