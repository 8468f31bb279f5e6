#include "views/table/report_model.h"

#include <QFont>
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "model/base/module_path.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"
#include "views/table/named_text.h"
#include "views/theme/row_color.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

std::vector<double> fullBarsOf(const Listing& listing) {
    // With a floor, so that a table of trifles does not look like one of hot spots.
    constexpr double kLeastFullBar = 0.1;
    std::vector<double> full(listing.head().columns.size(), kLeastFullBar);
    for (std::size_t column = 0; column < full.size(); ++column) {
        if (listing.head().columns[column].kind == ColumnKind::Share) {
            for (const std::optional<double> share : listing.numbersByItem(column)) {
                full[column] = std::max(full[column], share.value_or(0));
            }
        }
    }
    return full;
}

/// One row for each of the greatest lengths, since the text with most letters need not be the widest.
std::vector<std::size_t> rowsWithLongestTexts(const Listing& listing, int column) {
    constexpr std::size_t kLengths = 12;
    constexpr std::size_t kRowsLookedAt = 2000;
    std::map<std::size_t, std::size_t> rowOfLength;
    for (std::size_t row = 0; row < std::min(listing.rows.size(), kRowsLookedAt); ++row) {
        const Cell cell = listing.cell(row, column);
        if (const auto* text = std::get_if<std::string>(&cell)) {
            rowOfLength.try_emplace(text->size(), row);
        }
    }
    std::vector<std::size_t> rows;
    for (auto longest = rowOfLength.rbegin(); longest != rowOfLength.rend() && rows.size() < kLengths;
         ++longest) {
        rows.push_back(longest->second);
    }
    return rows;
}

Qt::Alignment alignmentOf(const Column& column) {
    const bool isText = column.kind == ColumnKind::Text || column.kind == ColumnKind::Boolean;
    return (isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter;
}

/// Gathered once, so that comparing is cheap.
struct SortKey {
    bool known = false;
    double number = 0;
    std::string_view text;

    static SortKey of(const Cell& cell) {
        if (const auto* text = std::get_if<std::string>(&cell)) {
            return {true, std::numeric_limits<double>::infinity(), *text};
        }
        const std::optional<double> number = numberIn(cell);
        return number && !std::isnan(*number) ? SortKey{true, *number, {}} : SortKey{};
    }
};

/// Runs of digits count as numbers: `layers.2` comes before `layers.10`.
bool precedesNaturally(std::string_view a, std::string_view b) {
    const auto [inA, inB] = std::ranges::mismatch(a, b);
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const auto digitsA = std::find_if_not(inA, a.end(), isDigit) - inA;
    const auto digitsB = std::find_if_not(inB, b.end(), isDigit) - inB;
    const bool withinNumber = (inA != a.begin() && isDigit(*(inA - 1))) || (digitsA > 0 && digitsB > 0);
    return withinNumber && digitsA != digitsB ? digitsA < digitsB : a < b;
}

}  // namespace

void ReportModel::setTable(Table table, std::shared_ptr<const Catalog> catalog) {
    const auto whole = std::make_shared<const Table>(std::move(table));
    reset(Listing(whole), whole, std::move(catalog));
}

void ReportModel::setListing(Listing listing, std::shared_ptr<const Catalog> catalog) {
    reset(std::move(listing), nullptr, std::move(catalog));
}

void ReportModel::reset(Listing listing, std::shared_ptr<const Table> table,
                        std::shared_ptr<const Catalog> catalog) {
    beginResetModel();
    listing_ = std::move(listing);
    table_ = std::move(table);
    madeRows_.clear();
    catalog_ = std::move(catalog);
    fullBars_ = fullBarsOf(listing_);
    longestRows_.clear();
    linkRows();
    if (sortColumn_ >= 0) {
        sortFamilies();
    }
    endResetModel();
}

const Table& ReportModel::table() const {
    if (!table_) {
        table_ = std::make_shared<const Table>(listing_.table());
    }
    return *table_;
}

const Row& ReportModel::rowAt(const QModelIndex& index) const {
    const std::size_t row = index.internalId();
    if (table_) {
        return table_->rows[row];
    }
    const auto made = madeRows_.find(row);
    return made != madeRows_.end() ? made->second : madeRows_.emplace(row, listing_.row(row)).first->second;
}

void ReportModel::linkRows() {
    const std::vector<ListedRow>& rows = listing_.rows;
    const bool nested = std::ranges::any_of(rows, [](const ListedRow& row) { return row.depth > 0; });
    nodes_.assign(rows.size(), {});
    children_.assign(nested ? rows.size() + 1 : 1, {});
    std::vector<std::size_t> ancestors;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        while (!ancestors.empty() && rows[ancestors.back()].depth >= rows[row].depth) {
            ancestors.pop_back();
        }
        const std::size_t family = nested && !ancestors.empty() ? ancestors.back() + 1 : 0;
        nodes_[row] = {family, static_cast<int>(children_[family].size())};
        children_[family].push_back(row);
        ancestors.push_back(row);
    }
}

void ReportModel::sortFamilies() {
    std::vector<Cell> cells(listing_.rows.size());
    std::vector<SortKey> keys(cells.size());
    for (std::size_t row = 0; row < cells.size() && sortColumn_ >= 0 && sortColumn_ < columnCount(); ++row) {
        cells[row] = listing_.cell(row, sortColumn_);
        keys[row] = SortKey::of(cells[row]);
    }
    const auto comesFirst = [&](std::size_t rowA, std::size_t rowB) {
        const SortKey& a = keys[rowA];
        const SortKey& b = keys[rowB];
        if (a.known != b.known) {
            return a.known;
        }
        if (a.number == b.number && a.text == b.text) {
            return rowA < rowB;
        }
        const bool isLess = a.number != b.number ? a.number < b.number : precedesNaturally(a.text, b.text);
        return isLess == (sortOrder_ == Qt::AscendingOrder);
    };
    for (std::vector<std::size_t>& family : children_) {
        std::ranges::stable_sort(family, comesFirst);
        int position = 0;
        for (const std::size_t row : family) {
            nodes_[row].position = position++;
        }
    }
}

void ReportModel::sort(int column, Qt::SortOrder order) {
    // QTreeView::sortByColumn() asks twice.
    if (column == sortColumn_ && order == sortOrder_) {
        return;
    }
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    sortColumn_ = column;
    sortOrder_ = order;
    sortFamilies();
    for (const QModelIndex& index : persistentIndexList()) {
        changePersistentIndex(index, indexOfRow(index.internalId(), index.column()));
    }
    emit layoutChanged({}, VerticalSortHint);
}

std::vector<std::size_t> ReportModel::shownOrder() const {
    std::vector<std::size_t> order;
    std::vector<std::size_t> pending(children_[0].rbegin(), children_[0].rend());
    while (!pending.empty()) {
        order.push_back(pending.back());
        pending.pop_back();
        if (isTree()) {
            const std::vector<std::size_t>& children = children_[order.back() + 1];
            pending.insert(pending.end(), children.rbegin(), children.rend());
        }
    }
    return order;
}

QModelIndexList ReportModel::sampleOf(int column) const {
    constexpr std::size_t kSample = 40;
    const std::size_t count = listing_.rows.size();
    QModelIndexList cells;
    for (std::size_t row = 0; row < count; row += row < kSample ? 1 : count / kSample) {
        cells += indexOfRow(row, column);
    }
    if (head().columns[column].kind == ColumnKind::Text && count >= 2 * kSample) {
        if (!longestRows_.contains(column)) {
            longestRows_[column] = rowsWithLongestTexts(listing_, column);
        }
        for (const std::size_t row : longestRows_[column]) {
            cells += indexOfRow(row, column);
        }
    }
    return cells;
}

QModelIndex ReportModel::indexOfRow(std::size_t row, int column) const {
    return createIndex(nodes_[row].position, column, static_cast<quintptr>(row));
}

const std::vector<std::size_t>* ReportModel::childrenOf(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return &children_.front();
    }
    return isTree() && parent.column() == 0 ? &children_[parent.internalId() + 1] : nullptr;
}

QModelIndex ReportModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOfRow((*childrenOf(parent))[row], column) : QModelIndex();
}

QModelIndex ReportModel::parent(const QModelIndex& child) const {
    const std::size_t family = child.isValid() ? nodes_[child.internalId()].family : 0;
    return family == 0 ? QModelIndex() : indexOfRow(family - 1);
}

int ReportModel::rowCount(const QModelIndex& parent) const {
    const std::vector<std::size_t>* children = childrenOf(parent);
    return children == nullptr ? 0 : static_cast<int>(children->size());
}

int ReportModel::columnCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(head().columns.size());
}

QString ReportModel::textOf(const QModelIndex& index) const {
    constexpr std::size_t kLongestCell = 300;
    std::string text = briefText(head(), rowAt(index), index.column());
    const std::string& column = head().columns[index.column()].name;
    const Subject& subject = rowAt(index).subject;
    if (column == "class") {
        text = leafName(text);
    } else if (column == "shapes") {
        const auto op = subject.firstOperator();
        const bool isItsOwn = catalog_ && op && catalog_->operators[*op].shapes == text;
        text = briefShapes(text, isItsOwn ? catalog_->operators[*op].outputCount : 0);
    } else if (column == "source") {
        text = withoutFolders(text);
    } else if (column == "backend" &&
               textNamed(head(), rowAt(index), "kind") == nameOf(OperatorKind::Kernel)) {
        text = "CPU";
    } else if (column == "name") {
        text = briefHash(text);
    } else if (column == "op" && catalog_ && subject.op && subject.instruction) {
        text += callSuffix(catalog_->operators[*subject.op]);
    } else if (const QModelIndex above = parent(index);
               above.isValid() && column == "module" && rowAt(above).subject.module) {
        text = moduleTitleBelow(displayText(head(), rowAt(above), index.column()), text);
    }
    return toQString(printable(shortened(text, kLongestCell)));
}

QString ReportModel::toolTipOf(const QModelIndex& index) const {
    const Row& row = rowAt(index);
    QStringList lines;
    if (head().columns[index.column()].kind == ColumnKind::Text) {
        lines += toQString(displayText(head(), row, index.column()));
    }
    if (const std::string_view note = textNamed(head(), row, "note");
        !note.empty() && head().columns[index.column()].name == "op") {
        lines += toQString(note);
    }
    for (const Mark& mark : row.marks) {
        if (static_cast<int>(mark.column) == index.column()) {
            lines += toQString(mark.reason);
        }
    }
    return plainToolTip(lines.join('\n'));
}

QVariant ReportModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Column& column = head().columns[index.column()];
    switch (role) {
        case Qt::DisplayRole:
            return textOf(index);
        case Qt::ToolTipRole:
            return toolTipOf(index);
        case Qt::FontRole: {
            QFont font;
            font.setItalic(true);
            return isInferred(rowAt(index), index.column()) ? font : QVariant();
        }
        case Qt::TextAlignmentRole:
            return alignmentOf(column).toInt();
        case BarRole: {
            const std::optional<double> share = numberIn(rowAt(index).cells[index.column()]);
            return column.kind == ColumnKind::Share && share ? QVariant(*share / fullBars_[index.column()])
                                                             : QVariant();
        }
        case BarColorRole:
            return rowColor(head(), rowAt(index), catalog_.get());
        default:
            return {};
    }
}

QVariant ReportModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Column& column = head().columns[section];
    switch (role) {
        case Qt::DisplayRole:
            return toQString(column.title.empty() ? column.name : column.title);
        case Qt::ToolTipRole:
            return plainToolTip(toQString(column.help));
        case Qt::TextAlignmentRole:
            return alignmentOf(column).toInt();
        case Qt::InitialSortOrderRole:
            return column.kind == ColumnKind::Text ? Qt::AscendingOrder : Qt::DescendingOrder;
        default:
            return {};
    }
}

}  // namespace etscope
