#pragma once

#include <QStyledItemDelegate>

namespace etscope {

/// Draws the cells of a ReportView: a bar beside a figure that has ReportModel::BarRole, and text that wraps.
class CostBarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

QStringList linesOfCell(const QString& text, const QFontMetrics& metrics, int cellWidth);

/// Fills the first `fraction` of `track`.
void paintCostBar(QPainter& painter, const QRectF& track, double fraction, const QColor& color);

}  // namespace etscope
