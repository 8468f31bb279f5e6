#pragma once

#include "model/reports/table/table.h"
#include "views/table/cost_bar_delegate.h"

namespace etscope {

/// Draws a comparison's differences as bars: to the right for more, to the left for less, and grey where
/// the change is not known to be real.
class SignedBarDelegate : public CostBarDelegate {
public:
    using CostBarDelegate::CostBarDelegate;

    /// Makes the largest gain and the largest loss of `table` fill the cell between them. The top rows of a
    /// tree, which only sum up the rest, would dwarf those, so their bars are broken off instead.
    void scaleTo(const Table& table);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    /// The ends of the scale, around 0.
    double lowest_ = 0;
    double highest_ = 0;
};

}  // namespace etscope
