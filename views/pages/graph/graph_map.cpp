#include "views/pages/graph/graph_map.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPalette>
#include <algorithm>

#include "views/theme/colors.h"

namespace etscope {

void GraphMap::draw(QPainter& painter, const GraphPicture& picture, const GraphCamera& camera,
                    const QRect& area, GraphColors colors) {
    constexpr int kLeastWidth = 36;
    constexpr double kGreatestWidth = 130;
    constexpr double kGreatestZoom = 0.2;
    const Rect& whole = picture.boxes[kRootBox].rect;
    const QRect room = area.adjusted(kChartPadding, kChartPadding, -kChartPadding, -kChartPadding);
    place_ = {};
    if (room.isEmpty() || QRectF(area).contains(camera.map(whole))) {
        return;
    }
    const double zoom = std::min({kGreatestWidth / whole.width, room.height() / whole.height, kGreatestZoom});
    const QSize size(std::max(qRound(whole.width * zoom), kLeastWidth),
                     std::max(qRound(whole.height * zoom), 1));
    const QPalette palette = QGuiApplication::palette();
    if (image_.isNull() || zoom != camera_.zoom) {
        camera_ = {{(size.width() - whole.width * zoom) / 2, 0}, zoom};
        const double ratio = painter.device()->devicePixelRatio();
        image_ = QPixmap(size * ratio);
        image_.setDevicePixelRatio(ratio);
        image_.fill(palette.base().color());
        QPainter onImage(&image_);
        paintGraph(onImage, picture, camera_, QRect({}, size), colors);
    }
    // At the top it would cover the inputs and embeddings, which are the widest part of the first view.
    place_ = QRect({room.right() - size.width(), room.bottom() + 1 - size.height()}, size);
    painter.fillRect(place_.adjusted(-1, -1, 1, 1), ruleColor());
    painter.drawPixmap(place_.topLeft(), image_);
    QRect inView = camera_.map(camera.unmap(area)).toAlignedRect().translated(place_.topLeft()) & place_;
    inView.setHeight(inView.isEmpty() ? 0 : std::max(inView.height(), 3));
    painter.setPen(QPen(palette.highlight(), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(inView);
}

}  // namespace etscope
