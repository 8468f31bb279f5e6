#include "views/table/more_columns_button.h"

#include <QAbstractButton>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyleOption>
#include <QTreeView>
#include <algorithm>

#include "views/table/column_layout.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

class MoreColumnsButton : public QAbstractButton {
public:
    explicit MoreColumnsButton(QWidget* parent) : QAbstractButton(parent) {
        setObjectName("moreColumns");
        setCursor(Qt::PointingHandCursor);
        // The table's own menu is the keyboard's way to the columns.
        setFocusPolicy(Qt::NoFocus);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QStyleOption header;
        header.initFrom(this);
        style()->drawControl(QStyle::CE_HeaderEmptyArea, &header, &painter, this);
        painter.setPen(palette().link().color());
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

}  // namespace

void addMoreColumnsButton(QTreeView& view, ColumnLayout& columns) {
    auto* button = new MoreColumnsButton(&view);
    auto* roomAboveScrollBar = new QWidget;
    view.addScrollBarWidget(roomAboveScrollBar, Qt::AlignTop);
    QObject::connect(&columns, &ColumnLayout::fitted, button, [&view, &columns, button, roomAboveScrollBar] {
        const QStringList titles = columns.titlesLeftOut();
        const QSize size(view.verticalScrollBar()->sizeHint().width(),
                         std::max(view.header()->sizeHint().height(), 0));
        roomAboveScrollBar->setFixedHeight(size.height());
        button->setGeometry({QPoint(view.width() - size.width(), 0), size});
        button->setEnabled(!titles.empty());
        button->setText(titles.empty() ? "" : "»");
        button->setAccessibleName(titles.empty() ? QString()
                                                 : QObject::tr("No room for: %1").arg(titles.join(", ")));
        button->setToolTip(plainToolTip(button->accessibleName()));
    });
    QObject::connect(button, &QAbstractButton::clicked, &columns, [&columns, button] {
        QMenu menu(button);
        columns.addChoicesTo(menu);
        menu.exec(button->mapToGlobal(button->rect().bottomLeft()));
    });
}

}  // namespace etscope
