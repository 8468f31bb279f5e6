#include "views/table/cost_bar_delegate.h"

#include <QPainter>
#include <algorithm>

#include "views/table/report_model.h"
#include "views/table/report_view.h"
#include "views/widgets/text_fit.h"

namespace etscope {
namespace {

/// At the least; a table with room to spare widens it.
constexpr int kBarWidth = 20;
constexpr int kBarHeight = 8;
constexpr int kCellPadding = 7;
constexpr int kTextMargin = 5;

int widthOfFigure(const QStyleOptionViewItem& option) {
    return option.fontMetrics.horizontalAdvance("≥00.0%");
}

/// Qt's own cell lays its text out several times, which made tables the slowest thing to paint.
void paintPlainCell(QPainter& painter, const QStyleOptionViewItem& cell) {
    cell.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &cell, &painter, cell.widget);
    const QRect room = cell.rect.adjusted(kTextMargin, 0, -kTextMargin, 0);
    QStringList lines = linesOfCell(cell.text, cell.fontMetrics, cell.rect.width());
    // A figure in a column that the user has narrowed, or a text too long for the even rows of a long table.
    if (lines.size() > 1 && lines.size() * cell.fontMetrics.height() > room.height()) {
        lines = {cell.fontMetrics.elidedText(cell.text, Qt::ElideMiddle, room.width())};
    }
    painter.save();
    painter.setFont(cell.font);
    painter.setPen(cell.palette.color(cell.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText
                                                                                  : QPalette::Text));
    painter.drawText(room, static_cast<int>(cell.displayAlignment.toInt()), lines.join('\n'));
    painter.restore();
}

}  // namespace

QStringList linesOfCell(const QString& text, const QFontMetrics& metrics, int cellWidth) {
    return wrapText(text, withinWidth(metrics, cellWidth - 2 * kTextMargin));
}

void paintCostBar(QPainter& painter, const QRectF& track, double fraction, const QColor& color) {
    constexpr double kRadius = 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    if (fraction > 0) {
        QRectF bar = track;
        bar.setWidth(std::max(1.5, track.width() * std::min(fraction, 1.0)));
        painter.setBrush(color);
        painter.drawRoundedRect(bar, kRadius, kRadius);
    }
    painter.restore();
}

void CostBarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const {
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    paintPlainCell(*painter, cell);
    const QVariant fraction = index.data(ReportModel::BarRole);
    const QRect track(option.rect.left() + kCellPadding, option.rect.center().y() - kBarHeight / 2 + 1,
                      option.rect.width() - widthOfFigure(option) - 2 * kCellPadding, kBarHeight);
    if (fraction.isValid() && track.width() > 0) {
        paintCostBar(*painter, track, fraction.toDouble(),
                     index.data(ReportModel::BarColorRole).value<QColor>());
    }
}

QSize CostBarDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const auto heightOf = [&](int lines) { return lines * option.fontMetrics.height() + 8; };
    // This is how QTreeView asks for the height of a row. All others want the size of one line.
    if (option.rect.width() < 0) {
        return {0, heightOf(qobject_cast<const ReportView*>(option.widget)->wrapping().linesAt(index))};
    }
    const int content = index.data(ReportModel::BarRole).isValid()
                            ? kBarWidth + widthOfFigure(option)
                            : QFontMetrics(index.data(Qt::FontRole).value<QFont>().resolve(option.font))
                                  .horizontalAdvance(index.data().toString());
    return {content + 2 * kCellPadding, heightOf(1)};
}

}  // namespace etscope
