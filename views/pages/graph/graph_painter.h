// Paints a graph's picture, for the page, its overview map and its exports alike.
#pragma once

#include <QPointF>
#include <QRectF>
#include <optional>

#include "model/display/graph/picture.h"
#include "views/charts/drawing.h"

namespace etscope {

enum class GraphColors { ByPlace, ByCost };

/// From the picture to a device.
struct GraphCamera {
    /// Where the picture's corner lies on the device.
    QPointF origin;
    double zoom = 1;

    QPointF map(Point point) const { return origin + QPointF(point.x, point.y) * zoom; }
    QRectF map(const Rect& rect) const {
        return {map(rect.corner()), QSizeF(rect.width, rect.height) * zoom};
    }
    Point unmap(QPointF point) const {
        return {(point.x() - origin.x()) / zoom, (point.y() - origin.y()) / zoom};
    }
    Rect unmap(const QRectF& rect) const {
        const Point corner = unmap(rect.topLeft());
        return {corner.x, corner.y, rect.width() / zoom, rect.height() / zoom};
    }
};

/// Paints what falls within `area`, with less detail the smaller it is.
void paintGraph(QPainter& painter, const GraphPicture& picture, const GraphCamera& camera, const QRectF& area,
                GraphColors colors);

Legend graphLegend(const GraphPicture& picture, GraphColors colors);

}  // namespace etscope
