#pragma once

#include <QStyledItemDelegate>

namespace etscope {

/// Draws a cell that has ReportModel::BarRole as a bar beside its figure, and gives rows some air.
class CostBarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

/// Fills the first `fraction` of `track`.
void paintCostBar(QPainter& painter, const QRectF& track, double fraction, const QColor& color);

}  // namespace etscope
