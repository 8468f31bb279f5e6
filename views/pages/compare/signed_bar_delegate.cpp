#include "views/pages/compare/signed_bar_delegate.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "views/table/report_model.h"
#include "views/theme/colors.h"

namespace etscope {
namespace {

constexpr int kSignedTrackWidth = 84;

const ReportModel& reportModelOf(const QModelIndex& index) {
    return *qobject_cast<const ReportModel*>(index.model());
}

/// Absent in every other column.
std::optional<double> differenceAt(const QModelIndex& index) {
    const ReportModel& model = reportModelOf(index);
    return model.table().columns[index.column()].name == "delta"
               ? numberIn(model.rowAt(index).cells[index.column()])
               : std::nullopt;
}

QColor differenceColor(const QModelIndex& index, bool slower) {
    const Table& table = reportModelOf(index).table();
    const Row& row = reportModelOf(index).rowAt(index);
    if (table.cell(row, "significant") != Cell(true) && table.cell(row, "status") == Cell(std::string())) {
        return overheadColor();
    }
    return severityColor(slower ? Severity::Error : Severity::Info);
}

}  // namespace

void SignedBarDelegate::scaleTo(const Table& table) {
    largest_ = 0;
    for (const Row& row : table.rows) {
        // With a floor, so that the noise between two equal builds does not fill the cell.
        constexpr double kLeastOfBase = 0.25;
        largest_ = std::max({largest_, std::abs(numberIn(table.cell(row, "delta")).value_or(0)),
                             kLeastOfBase * numberIn(table.cell(row, "base")).value_or(0)});
    }
}

void SignedBarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const {
    CostBarDelegate::paint(painter, option, index);
    const std::optional<double> difference = differenceAt(index);
    if (!difference) {
        return;
    }
    const double half = kSignedTrackWidth / 2.0;
    const double zero = option.rect.left() + 4 + half;
    painter->fillRect(QRectF(zero - 0.5, option.rect.top(), 1, option.rect.height()), ruleColor());
    if (*difference != 0 && largest_ > 0) {
        const double length = std::max(1.5, half * std::abs(*difference) / largest_);
        paintCostBar(*painter,
                     {*difference > 0 ? zero : zero - length, option.rect.center().y() - 3.0, length, 8}, 1,
                     differenceColor(index, *difference > 0));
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
