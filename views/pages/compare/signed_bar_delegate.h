#pragma once

#include "model/reports/table/table.h"
#include "views/table/cost_bar_delegate.h"

namespace etscope {

/// Draws a comparison's differences as bars: to the right for slower, to the left for faster, and grey where
/// the change is not known to be real.
class SignedBarDelegate : public CostBarDelegate {
public:
    using CostBarDelegate::CostBarDelegate;

    /// Makes the largest difference of `table` fill its half of the cell.
    void scaleTo(const Table& table);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    double largest_ = 0;
};

}  // namespace etscope
