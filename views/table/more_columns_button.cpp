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
    MoreColumnsButton(QTreeView& view, ColumnLayout& columns) : QAbstractButton(&view) {
        setObjectName("moreColumns");
        setCursor(Qt::PointingHandCursor);
        // The table's own menu is the keyboard's way to the columns.
        setFocusPolicy(Qt::NoFocus);
        connect(&columns, &ColumnLayout::fitted, this, [this, &view, &columns] {
            setFixedSize(view.verticalScrollBar()->sizeHint().width(),
                         std::max(view.header()->sizeHint().height(), 0));
            offer(columns.titlesLeftOut());
        });
        connect(this, &QAbstractButton::clicked, &columns, [this, &columns] {
            QMenu menu(this);
            columns.addChoicesTo(menu);
            menu.exec(mapToGlobal(rect().bottomLeft()));
        });
    }

private:
    void offer(const QStringList& titles) {
        setEnabled(!titles.empty());
        setText(titles.empty() ? "" : "»");
        setAccessibleName(titles.empty()
                              ? QString()
                              : tr("Click to choose columns. No room for: %1").arg(titles.join(", ")));
        setToolTip(plainToolTip(accessibleName()));
    }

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
    // Qt shows this one only with the scroll bar, and then on top of the other.
    view.addScrollBarWidget(new MoreColumnsButton(view, columns), Qt::AlignTop);
    auto* alone = new MoreColumnsButton(view, columns);
    QObject::connect(&columns, &ColumnLayout::fitted, alone,
                     [&view, alone] { alone->move(view.width() - alone->width(), 0); });
}

}  // namespace etscope
