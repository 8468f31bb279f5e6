#include "views/pages/compare/signed_bar_delegate.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "views/table/report_model.h"
#include "views/theme/colors.h"

namespace etscope {
namespace {

constexpr int kSignedTrackWidth = 190;

const ReportModel& reportModelOf(const QModelIndex& index) {
    return *qobject_cast<const ReportModel*>(index.model());
}

bool isDifferenceColumn(const Column& column) {
    return column.name.starts_with("delta");
}

/// Absent in every other column.
std::optional<double> differenceAt(const QModelIndex& index) {
    const ReportModel& model = reportModelOf(index);
    return isDifferenceColumn(model.table().columns[index.column()])
               ? numberIn(model.rowAt(index).cells[index.column()])
               : std::nullopt;
}

/// How many rows from the root down each have children, and most of the root's difference.
std::size_t trunkLength(const Table& table, const std::function<double(const Row&)>& differenceOf) {
    constexpr double kMost = 0.8;
    std::size_t length = 0;
    while (length + 1 < table.rows.size() && table.rows[length + 1].depth > table.rows[length].depth &&
           std::abs(differenceOf(table.rows[length])) >= kMost * std::abs(differenceOf(table.rows.front()))) {
        ++length;
    }
    return length;
}

/// Bytes have no noise.
bool isRealDifference(const Table& table, const Row& row) {
    return !table.findColumn("significant") || table.cell(row, "significant") == Cell(true) ||
           table.cell(row, "status") != Cell(std::string());
}

}  // namespace

void SignedBarDelegate::scaleTo(const Table& table) {
    const auto column = static_cast<std::size_t>(std::ranges::find_if(table.columns, isDifferenceColumn) -
                                                 table.columns.begin());
    lowest_ = highest_ = 0;
    const auto differenceOf = [column](const Row& row) { return numberIn(row.cells[column]).value_or(0); };
    for (const Row& row : std::span(table.rows).subspan(trunkLength(table, differenceOf))) {
        const double difference = differenceOf(row);
        lowest_ = std::min(lowest_, difference);
        highest_ = std::max(highest_, difference);
    }
    // The noise between two equal builds must not fill the cell.
    if (std::ranges::none_of(table.rows, [&](const Row& row) { return isRealDifference(table, row); })) {
        for (const Row& row : table.rows) {
            constexpr double kLeastOfBase = 0.1;
            const double least = kLeastOfBase * numberIn(table.cell(row, "base")).value_or(0);
            if (highest_ < least && -lowest_ < least) {
                highest_ = least;
                lowest_ = -least;
            }
        }
    }
}

void SignedBarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const {
    CostBarDelegate::paint(painter, option, index);
    const std::optional<double> difference = differenceAt(index);
    const int track = option.rect.width() - option.fontMetrics.horizontalAdvance("+0.000 MiB") - 16;
    if (!difference || highest_ <= lowest_ || track <= 0) {
        return;
    }
    const double scale = track / (highest_ - lowest_);
    const double zero = option.rect.left() + 6 - lowest_ * scale;
    painter->fillRect(QRectF(zero - 0.5, option.rect.top(), 1, option.rect.height()), ruleColor());
    if (*difference != 0) {
        const ReportModel& model = reportModelOf(index);
        const double shown = std::clamp(*difference, lowest_, highest_);
        const double length = std::max(1.5, scale * std::abs(shown));
        paintCostBar(*painter,
                     {*difference > 0 ? zero : zero - length, option.rect.center().y() - 4.0, length, 10}, 1,
                     isRealDifference(model.table(), model.rowAt(index))
                         ? severityColor(*difference > 0 ? Severity::Error : Severity::Info)
                         : overheadColor());
        for (const double gap : {0.8, 0.85}) {
            if (shown != *difference) {
                painter->fillRect(QRectF(zero + gap * scale * shown, option.rect.center().y() - 4.0, 3, 10),
                                  option.palette.base());
            }
        }
    }
}

QSize SignedBarDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int more = differenceAt(index) ? kSignedTrackWidth + option.fontMetrics.horizontalAdvance('+') : 0;
    return CostBarDelegate::sizeHint(option, index) + QSize(more, 0);
}

void SignedBarDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    CostBarDelegate::initStyleOption(option, index);
    if (differenceAt(index) > 0) {
        option->text.prepend('+');
    }
}

}  // namespace etscope
