#include "views/charts/range_drag.h"

#include <QApplication>
#include <QPainter>

#include "views/charts/drawing.h"

namespace etscope {

void RangeDrag::press(int x) {
    pressedAt_ = x;
    x_ = x;
    isDragging_ = false;
}

void RangeDrag::move(int x) {
    x_ = x;
    isDragging_ = isDragging_ || right() - left() >= QApplication::startDragDistance();
}

void drawRange(QPainter& painter, const QRect& area, int left, int right, const QString& caption) {
    const QColor color = QApplication::palette().highlight().color();
    const QRect range = QRect(left, area.top(), right - left + 1, area.height()) & area;
    painter.fillRect(range, QColor(color.red(), color.green(), color.blue(), 70));

    QRect label({}, painter.fontMetrics().size(Qt::TextSingleLine, caption) + QSize(10, 2));
    label.moveTopLeft(
        {std::max(std::min(range.left(), area.right() - label.width()), area.left()), area.top()});
    painter.fillRect(label, color);
    labelBox(painter, label, {caption}, color);
}

}  // namespace etscope
