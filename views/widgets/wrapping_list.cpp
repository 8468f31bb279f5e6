#include "views/widgets/wrapping_list.h"

#include <QStyledItemDelegate>
#include <algorithm>

#include "views/widgets/text_fit.h"

namespace etscope {
namespace {

class WrappingListDelegate : public QStyledItemDelegate {
public:
    explicit WrappingListDelegate(QListView* list) : QStyledItemDelegate(list), list_(*list) {}

private:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const int margin = list_.style()->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, &list_) + 1;
        const int room =
            list_.viewport()->width() - 2 * list_.spacing() - option->decorationSize.width() - 4 * margin;
        option->text =
            wrapText(option->text, withinWidth(option->fontMetrics, room)).join(QChar::LineSeparator);
        option->features.setFlag(QStyleOptionViewItem::WrapText, false);
    }

    const QListView& list_;
};

}  // namespace

WrappingList::WrappingList(int mostShown) : mostShown_(mostShown) {
    setItemDelegate(new WrappingListDelegate(this));
    setFrameShape(NoFrame);
    setSpacing(3);
    // With this, Qt measures the items again at each new width.
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

QSize WrappingList::minimumSizeHint() const {
    return sizeHint().boundedTo(QListWidget::minimumSizeHint());
}

QSize WrappingList::sizeHint() const {
    int height = 2 * spacing();
    for (int row = 0; row < std::min(count(), mostShown_); ++row) {
        height += sizeHintForRow(row) + 2 * spacing();
    }
    return {QListWidget::sizeHint().width(), height};
}

void WrappingList::updateGeometries() {
    QListWidget::updateGeometries();
    updateGeometry();
}

}  // namespace etscope
