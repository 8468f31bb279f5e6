#pragma once

#include <QObject>
#include <QStringList>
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
    /// See ReportView::Options for the last three.
    ColumnLayout(QTreeView& view, const ReportModel& model, const QString& id,
                 std::vector<std::string> preferred, std::ptrdiff_t essential);

    /// After the model has a new table.
    void arrange();
    /// After the view has a new width. Columns that are not essential are left out before a text wraps.
    void fit();
    int essentialWidth() const;
    /// From left to right.
    std::vector<int> shownColumns() const;
    /// Of the columns that there is no room for.
    QStringList titlesLeftOut() const;
    void addChoicesTo(QMenu& menu);

signals:
    /// The widths have changed.
    void fitted();

private:
    QString keyOf(int column, const char* setting) const;
    std::vector<int> columnsInOrder() const;
    bool isShownByDefault(int column) const;
    void order();
    void rememberOrder();
    void handOutSpareWidth(std::vector<int>& widths) const;
    int availableWidth() const;
    ColumnNeed needOfContent(int column) const;
    TextWidths textWidths() const;

    QTreeView& view_;
    const ReportModel& model_;
    QString group_;
    std::vector<std::string> preferred_;
    std::ptrdiff_t essential_;
    /// The columns to show, from left to right.
    std::vector<int> wanted_;
    std::vector<ColumnNeed> needs_;
    /// Then the view scrolls sideways rather than squeeze its texts.
    bool hasAddedColumns_ = false;
    /// Tells the layout's own resizing from the user's.
    bool isAdjusting_ = false;
};

}  // namespace etscope
