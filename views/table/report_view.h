// The one table widget: any report, as a list or a tree, tied to the shared selection.
#pragma once

#include <QTreeView>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/exports/text/table_writer.h"
#include "model/reports/table/listing.h"
#include "views/table/row_wrapping.h"

namespace etscope {

class ColumnLayout;
class ReportModel;
class WindowState;

class ReportView : public QTreeView {
    Q_OBJECT

public:
    struct Options {
        /// Its object name, and the key under which its columns are remembered.
        QString id;
        /// Its accessible name.
        QString title;
        /// The columns to show, in this order, unless they are blank in every row. The user can ask for
        /// the rest. If empty: all but the detail columns.
        std::vector<std::string> columns;
        /// Whether it highlights the row of the window state's selection. If not, see highlight().
        bool followsSelection = true;
        /// How many of `columns`, from the first, are shown however narrow the view is.
        std::ptrdiff_t essentialColumns = 3;
    };

    /// Choosing a row selects its subject in the window state.
    ReportView(WindowState& windowState, Options options, QWidget* parent = nullptr);

    /// Keeps the sort order while the columns stay the same.
    void setTable(Table table);
    void setListing(Listing listing);
    const Listing& listing() const;
    /// Makes every row of a listing, which is slow for a long one.
    const Table& table() const;
    /// Every column, and the rows as they are sorted.
    Table tableAsShown() const;
    /// Shown when there are no rows. The default blames the filter.
    void setEmptyText(const QString& text);

    /// Makes the view as high as its first rows, up to `mostRows`, at any width. For a list, not a tree.
    void fitHeightToRows(int mostRows);

    /// Moves to the row that stands for `subject`, or to none, without selecting anything in the window
    /// state.
    void highlight(const Subject& subject);
    /// Copies the visible columns of the chosen rows, or of all rows if none is chosen.
    void copy(TableFormat format) const;

    const RowWrapping& wrapping() const { return wrapping_; }
    /// Wide enough for its essential columns.
    QSize sizeHint() const override;

signals:
    /// A row was double-clicked, or Enter was pressed on it.
    void subjectActivated(const etscope::Subject& subject);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// `fill` gives the model its new rows, of which `top` is the first one's subject.
    void replaceRows(const Table& head, const Subject& top, const std::function<void()>& fill);
    void shareSelection(const QModelIndex& index);
    void highlightSeveral(const Subject& subject);
    void openBranches();
    void noteBranch(const QModelIndex& row, bool isOpen);

    WindowState& windowState_;
    ReportModel* model_;
    RowWrapping wrapping_;
    ColumnLayout* columns_ = nullptr;
    /// The viewport is also resized when a scroll bar comes, which changes no column.
    int fittedWidth_ = 0;
    Subject highlighted_;
    /// The modules or causes that the user has opened or closed, which stay so when the table is filled
    /// again.
    std::map<std::string, bool> branches_;
    QString emptyText_;
    /// Set while the current row moves for another reason than the user's choice.
    bool isFollowing_ = false;
};

}  // namespace etscope
