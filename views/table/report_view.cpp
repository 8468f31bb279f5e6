#include "views/table/report_view.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>
#include <sstream>
#include <utility>

#include "model/reports/table/excerpt.h"
#include "model/reports/table/subjects.h"
#include "views/state/window_state.h"
#include "views/table/column_layout.h"
#include "views/table/cost_bar_delegate.h"
#include "views/table/more_columns_button.h"
#include "views/table/report_model.h"
#include "views/table/subject_menu.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

std::string branchOf(const Subject& subject) {
    return subject.module.value_or(subject.advice);
}

Subject firstSubjectOf(const Listing& listing) {
    return listing.rows.empty() ? Subject{} : listing.subject(0);
}

Table rowsAt(Listing listing, const std::vector<std::size_t>& positions) {
    std::vector<ListedRow> chosen(positions.size());
    std::ranges::transform(positions, chosen.begin(), [&](std::size_t row) { return listing.rows[row]; });
    listing.rows = std::move(chosen);
    return listing.table();
}

}  // namespace

ReportView::ReportView(WindowState& windowState, Options options, QWidget* parent)
    : QTreeView(parent), windowState_(windowState), model_(new ReportModel(this)), wrapping_(*this, *model_) {
    setObjectName(options.id);
    setAccessibleName(options.title);
    setModel(model_);
    setItemDelegate(new CostBarDelegate(this));
    setFrameShape(NoFrame);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSortIndicator(-1, Qt::DescendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    columns_ =
        new ColumnLayout(*this, *model_, options.id, std::move(options.columns), options.essentialColumns);
    connect(columns_, &ColumnLayout::fitted, this, [this] { wrapping_.followWidths(); });
    addMoreColumnsButton(*this, *columns_);

    header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header(), &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
        QMenu menu(this);
        columns_->addChoicesTo(menu);
        menu.exec(header()->mapToGlobal(position));
    });
    connect(this, &QTreeView::clicked, this, &ReportView::shareSelection);
    connect(this, &QTreeView::activated, this, [this](const QModelIndex& index) {
        emit subjectActivated(Subject(model_->rowAt(index).subject));
    });
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& row) { noteBranch(row, true); });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& row) { noteBranch(row, false); });
    // Rows hold ids that mean nothing in another profile.
    connect(&windowState, &WindowState::profileReplaced, this, [this] {
        highlighted_ = {};
        branches_.clear();
        setTable({});
    });
    if (options.followsSelection) {
        highlighted_ = windowState.selection();
        connect(&windowState, &WindowState::selectionChanged, this,
                [this] { highlight(windowState_.selection()); });
    }
}

const Table& ReportView::table() const {
    return model_->table();
}

const Listing& ReportView::listing() const {
    return model_->listing();
}

void ReportView::setTable(Table table) {
    replaceRows(table, table.rows.empty() ? Subject{} : table.rows.front().subject,
                [&] { model_->setTable(std::move(table), windowState_.snapshot().catalog); });
}

void ReportView::setListing(Listing listing) {
    replaceRows(listing.head(), firstSubjectOf(listing),
                [&] { model_->setListing(std::move(listing), windowState_.snapshot().catalog); });
}

void ReportView::replaceRows(const Table& head, const Subject& top, const std::function<void()>& fill) {
    const QScopedValueRollback following(isFollowing_, true);
    const bool hasOtherColumns =
        !std::ranges::equal(head.columns, model_->head().columns, {}, &Column::name, &Column::name);
    if (hasOtherColumns) {
        // An empty table in between makes the header forget its order and its hidden sections.
        model_->setTable({});
        sortByColumn(-1, Qt::DescendingOrder);
    }
    const bool hasOtherRows = top != firstSubjectOf(listing());
    fill();
    setRootIsDecorated(model_->isTree());
    columns_->arrange();
    updateGeometry();
    openBranches();
    if (hasOtherRows) {
        scrollToTop();
    }
    highlight(highlighted_);
}

void ReportView::openBranches() {
    // As many levels as make a list that can be taken in at a glance. A search's matches may lie deeper.
    const int mostOpenRows = windowState_.filter().text.empty() ? 60 : 1000;
    std::vector<int> rowsAtDepth;
    for (const ListedRow& row : listing().rows) {
        rowsAtDepth.resize(std::max<std::size_t>(rowsAtDepth.size(), row.depth + 1));
        ++rowsAtDepth[row.depth];
    }
    int deepest = 0;
    int rows = 0;
    for (int depth = 0; const int count : rowsAtDepth) {
        rows += count;
        deepest = rows <= mostOpenRows || rows - count == 1 ? depth : deepest;
        ++depth;
    }
    if (deepest > 0) {
        expandToDepth(deepest - 1);
    }
    for (std::size_t row = 0; row < listing().rows.size() && !branches_.empty(); ++row) {
        if (const auto branch = branches_.find(branchOf(listing().subject(row))); branch != branches_.end()) {
            setExpanded(model_->indexOfRow(row), branch->second);
        }
    }
}

void ReportView::noteBranch(const QModelIndex& row, bool isOpen) {
    if (!isFollowing_) {
        branches_[branchOf(model_->rowAt(row).subject)] = isOpen;
    }
}

Table ReportView::tableAsShown() const {
    return rowsAt(listing(), model_->shownOrder());
}

void ReportView::setEmptyText(const QString& text) {
    emptyText_ = text;
    viewport()->update();
}

void ReportView::fitHeightToRows(int mostRows) {
    connect(columns_, &ColumnLayout::fitted, this, [this, mostRows] {
        int rows = 0;
        for (int row = 0; row < std::min(model_->rowCount(), mostRows); ++row) {
            rows += indexRowSizeHint(model_->index(row, 0));
        }
        // With room for the text of an empty table, and for a scroll bar.
        const int line = fontMetrics().height();
        setFixedHeight(std::max(header()->sizeHint().height(), 0) + std::max(rows, 2 * line) + line);
    });
}

void ReportView::highlight(const Subject& subject) {
    highlighted_ = subject;
    if (currentIndex().isValid() && model_->rowAt(currentIndex()).subject == subject &&
        selectionModel()->hasSelection()) {
        return;
    }
    const QScopedValueRollback following(isFollowing_, true);
    const std::optional<std::size_t> row = rowFor(listing(), subject, windowState_.snapshot().catalog.get());
    if (!row) {
        selectionModel()->clear();
        highlightSeveral(subject);
        return;
    }
    const QModelIndex index = model_->indexOfRow(*row, treePosition());
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(index);
}

void ReportView::highlightSeveral(const Subject& subject) {
    // Qt's time to paint grows with the number of ranges, and nobody counts this many rows.
    constexpr qsizetype kMostRanges = 2000;
    if (subject.operators.empty() || !windowState_.snapshot().catalog) {
        return;
    }
    const SelectedOperators several(windowState_.catalog(), subject);
    QItemSelection rows;
    for (const std::size_t row : model_->shownOrder()) {
        if (rows.size() == kMostRanges || !several.holds(listing().subject(row))) {
            continue;
        }
        const QModelIndex index = model_->indexOfRow(row, treePosition());
        if (!rows.empty() && rows.back().bottomRight() == index.siblingAtRow(index.row() - 1)) {
            rows.back() = {rows.back().topLeft(), index};
        } else {
            rows.select(index, index);
        }
    }
    if (!rows.empty()) {
        selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        selectionModel()->select(rows, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        scrollTo(rows.front().topLeft());
    }
}

void ReportView::shareSelection(const QModelIndex& index) {
    if (index.isValid() && !isFollowing_ && model_->rowAt(index).subject != Subject{}) {
        windowState_.select(Subject(model_->rowAt(index).subject));
    }
}

void ReportView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    if (!isFollowing_) {
        // Later, once Qt has extended the selection of rows as the keys that are held demand.
        QMetaObject::invokeMethod(
            this, [this, index = QPersistentModelIndex(current)] { shareSelection(index); },
            Qt::QueuedConnection);
    }
}

void ReportView::focusInEvent(QFocusEvent* event) {
    // Qt makes the first row current, which is not a choice of the user's.
    const QScopedValueRollback following(isFollowing_, true);
    QTreeView::focusInEvent(event);
}

void ReportView::copy(TableFormat format) const {
    std::vector<std::size_t> rows = model_->shownOrder();
    if (selectionModel()->hasSelection()) {
        std::erase_if(rows, [this](std::size_t row) {
            return !selectionModel()->isSelected(model_->indexOfRow(row, treePosition()));
        });
    }
    std::ostringstream text;
    writeTable(excerpt(rowsAt(listing(), rows), columns_->shownColumns()), format, text);
    QGuiApplication::clipboard()->setText(toQString(text.str()));
}

QSize ReportView::sizeHint() const {
    return {columns_->essentialWidth() + verticalScrollBar()->sizeHint().width(),
            QTreeView::sizeHint().height()};
}

void ReportView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    if (currentIndex().isValid()) {
        addSubjectActions(menu, windowState_, model_->rowAt(currentIndex()).subject);
    }
    menu.addAction(tr("&Copy for a Spreadsheet"), this, [this] { copy(TableFormat::Tsv); });
    menu.addAction(tr("Copy as &Markdown"), this, [this] { copy(TableFormat::Markdown); });
    menu.addSeparator();
    if (model_->isTree()) {
        menu.addAction(tr("&Expand All"), this, &QTreeView::expandAll);
        menu.addAction(tr("Co&llapse All"), this, &QTreeView::collapseAll);
    }
    columns_->addChoicesTo(*menu.addMenu(tr("Colum&ns")));
    QMenu* sorting = menu.addMenu(tr("&Sort By"));
    for (const int column : columns_->shownColumns()) {
        const auto order = model_->headerData(column, Qt::Horizontal, Qt::InitialSortOrderRole);
        sorting->addAction(withoutMnemonics(model_->headerData(column, Qt::Horizontal).toString()), this,
                           [this, column, order] { sortByColumn(column, order.value<Qt::SortOrder>()); });
    }
    menu.exec(event->globalPos());
}

void ReportView::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (listing().rows.empty() && !model_->head().columns.empty()) {
        QPainter painter(viewport());
        painter.setPen(mutedTextColor());
        painter.drawText(viewport()->rect().marginsRemoved({16, 4, 16, 4}),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         emptyText_.isEmpty() ? tr("No row matches the filter.") : emptyText_);
    }
}

void ReportView::resizeEvent(QResizeEvent* event) {
    const int currentTop = selectionModel()->hasSelection() ? visualRect(currentIndex()).top() : -1;
    QTreeView::resizeEvent(event);
    if (std::exchange(fittedWidth_, width()) != width()) {
        columns_->fit();
    }
    // A row that was brought into view stays there, also when a chart above it grows a moment later.
    if (currentTop >= 0 && currentTop < event->oldSize().height()) {
        const int sideways = horizontalScrollBar()->value();
        scrollTo(currentIndex());
        horizontalScrollBar()->setValue(sideways);
    }
}

}  // namespace etscope
