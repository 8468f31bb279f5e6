#include "views/table/column_layout.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSettings>
#include <QTreeView>
#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "views/table/report_model.h"
#include "views/table/row_wrapping.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

bool isBlank(const Cell& cell) {
    const auto* text = std::get_if<std::string>(&cell);
    return text != nullptr ? text->empty() : std::holds_alternative<std::monostate>(cell);
}

}  // namespace

ColumnLayout::ColumnLayout(QTreeView& view, const ReportModel& model, const QString& id,
                           std::vector<std::string> preferred, std::ptrdiff_t essential)
    : QObject(&view),
      view_(view),
      model_(model),
      group_("columns/" + id),
      preferred_(std::move(preferred)),
      essential_(essential) {
    connect(&model, &ReportModel::modelAboutToBeReset, this, [this] { wanted_.clear(); });
    connect(view.header(), &QHeaderView::sectionMoved, this, &ColumnLayout::rememberOrder);
    connect(view.header(), &QHeaderView::sectionResized, this, [this](int column, int /*old*/, int width) {
        const bool isDragged =
            view_.header()->underMouse() && QGuiApplication::mouseButtons() != Qt::NoButton;
        if (isDragged && !isAdjusting_ && std::ranges::count(wanted_, column) != 0) {
            QSettings().setValue(keyOf(column, "width"), width);
            needs_.at(std::ranges::find(wanted_, column) - wanted_.begin()) = {width};
            emit fitted();
        }
    });
}

QString ColumnLayout::keyOf(int column, const char* setting) const {
    return QString("%1/%2.%3").arg(group_, toQString(model_.head().columns[column].name), setting);
}

bool ColumnLayout::isShownByDefault(int column) const {
    const Listing& listing = model_.listing();
    const Column& described = listing.head().columns[column];
    if (preferred_.empty()) {
        return !described.detail;
    }
    const auto isFilled = [&](const ListedRow& row) {
        return !isBlank(listing.source->cell(row.item, column));
    };
    return described.name == preferred_.front() ||
           (std::ranges::count(preferred_, described.name) != 0 &&
            (listing.rows.empty() || std::ranges::any_of(listing.rows, isFilled)));
}

void ColumnLayout::order() {
    QStringList names = QSettings().value(group_ + "/order").toStringList();
    std::ranges::transform(preferred_, std::back_inserter(names), toQString);
    std::vector<int> columns(model_.head().columns.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::ranges::stable_sort(columns, {}, [&](int column) {
        const qsizetype rank = names.indexOf(toQString(model_.head().columns[column].name));
        return rank < 0 ? names.size() : rank;
    });
    for (int position = 0; const int column : columns) {
        view_.header()->moveSection(view_.header()->visualIndex(column), position++);
    }
}

void ColumnLayout::rememberOrder() {
    if (isAdjusting_) {
        return;
    }
    QStringList names;
    for (const int column : columnsInOrder()) {
        names += toQString(model_.head().columns[column].name);
    }
    QSettings().setValue(group_ + "/order", names);
    arrange();
}

void ColumnLayout::arrange() {
    const QScopedValueRollback adjusting(isAdjusting_, true);
    const QSettings settings;
    order();
    wanted_ = columnsInOrder();
    std::erase_if(wanted_, [&](int column) {
        return !settings.value(keyOf(column, "shown"), isShownByDefault(column)).toBool();
    });
    view_.setTreePosition(wanted_.empty() ? 0 : wanted_.front());
    needs_.clear();
    hasAddedColumns_ = false;
    for (const int column : wanted_) {
        const int chosen = settings.value(keyOf(column, "width")).toInt();
        const std::string& name = model_.head().columns[column].name;

        ColumnNeed need = chosen > 0 ? ColumnNeed{chosen} : needOfContent(column);
        hasAddedColumns_ = hasAddedColumns_ || settings.contains(keyOf(column, "shown"));
        need.dispensable = !preferred_.empty() &&
                           std::ranges::find(preferred_, name) - preferred_.begin() >= essential_ &&
                           !settings.contains(keyOf(column, "shown"));
        needs_.push_back(need);
    }
    fit();
}

ColumnNeed ColumnLayout::needOfContent(int column) const {
    // With room for the sort indicator.
    ColumnNeed need{
        view_.fontMetrics().horizontalAdvance(model_.headerData(column, Qt::Horizontal).toString()) + 26,
        model_.head().columns[column].kind == ColumnKind::Text};
    for (const QModelIndex& cell : model_.sampleOf(column)) {
        const int indent = indentOf(view_, model_, cell);
        need.indent = std::max(need.indent, indent);
        need.width = std::max(need.width, indent + view_.sizeHintForIndex(cell).width());
    }
    return need;
}

TextWidths ColumnLayout::textWidths() const {
    const int character = view_.fontMetrics().averageCharWidth();
    return {.keptWhole = 56 * character, .shortest = (hasAddedColumns_ ? 48 : 16) * character};
}

int ColumnLayout::essentialWidth() const {
    return etscope::essentialWidth(needs_, textWidths());
}

void ColumnLayout::fit() {
    if (wanted_.empty()) {
        emit fitted();
        return;
    }
    const QScopedValueRollback adjusting(isAdjusting_, true);
    std::vector<int> widths = fitColumns(needs_, availableWidth(), textWidths());
    handOutSpareWidth(widths);
    for (int column = 0; column < view_.header()->count(); ++column) {
        const auto found = std::ranges::find(wanted_, column);
        const int width = found == wanted_.end() ? 0 : widths[found - wanted_.begin()];
        view_.setColumnHidden(column, width == 0);
        if (width > 0) {
            view_.setColumnWidth(column, width);
        }
    }
    emit fitted();
}

int ColumnLayout::availableWidth() const {
    // The same with and without a scroll bar, or wrapped rows could make the bar come and go for ever.
    return std::max(view_.width() - view_.verticalScrollBar()->sizeHint().width(), 0);
}

QStringList ColumnLayout::titlesLeftOut() const {
    QStringList titles;
    for (const int column : wanted_) {
        if (view_.isColumnHidden(column)) {
            titles += model_.headerData(column, Qt::Horizontal).toString();
        }
    }
    return titles;
}

void ColumnLayout::handOutSpareWidth(std::vector<int>& widths) const {
    // Bars grow a little, and so does the last text. Only a rightmost text may take much, so that
    // numbers stay close to their names.
    constexpr int kLittle = 80;
    int spare = availableWidth() - std::accumulate(widths.begin(), widths.end(), 0);
    const auto grow = [&](int& width, int most) {
        const int added = std::clamp(spare, 0, most);
        width += added;
        spare -= added;
    };
    std::size_t lastText = 0;
    std::size_t last = 0;
    for (std::size_t i = 0; i < widths.size(); ++i) {
        const ColumnKind kind = model_.head().columns[wanted_[i]].kind;
        if (widths[i] > 0) {
            const bool isDifference = model_.head().columns[wanted_[i]].name.starts_with("delta");
            grow(widths[i], isDifference ? 4 * kLittle : kind == ColumnKind::Share ? kLittle : 0);
            lastText = kind == ColumnKind::Text || kind == ColumnKind::Share ? i : lastText;
            last = i;
        }
    }
    const bool endsInText = model_.head().columns[wanted_[last]].kind == ColumnKind::Text;
    grow(widths[lastText], endsInText ? availableWidth() : 2 * kLittle);
}

std::vector<int> ColumnLayout::columnsInOrder() const {
    std::vector<int> columns(view_.header()->count());
    std::ranges::generate(
        columns, [this, position = 0]() mutable { return view_.header()->logicalIndex(position++); });
    return columns;
}

std::vector<int> ColumnLayout::shownColumns() const {
    std::vector<int> shown = columnsInOrder();
    std::erase_if(shown, [this](int column) { return view_.isColumnHidden(column); });
    return shown;
}

void ColumnLayout::addChoicesTo(QMenu& menu) {
    for (int column = 0; column < model_.columnCount(); ++column) {
        QAction* choice =
            menu.addAction(withoutMnemonics(model_.headerData(column, Qt::Horizontal).toString()));
        choice->setCheckable(true);
        choice->setChecked(!view_.isColumnHidden(column));
        choice->setEnabled(shownColumns() != std::vector{column});
        connect(choice, &QAction::toggled, this, [this, key = keyOf(column, "shown")](bool shown) {
            QSettings().setValue(key, shown);
            arrange();
        });
    }
    menu.addSeparator();
    menu.addAction(tr("Reset Columns"), this, [this] {
        QSettings().remove(group_);
        arrange();
    });
}

}  // namespace etscope
