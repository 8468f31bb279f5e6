#pragma once

#include <QPixmap>
#include <QRect>

#include "views/pages/graph/graph_painter.h"

namespace etscope {

/// The whole picture in small at the chart's right side, with a frame around the part in view.
class GraphMap {
public:
    /// Has the next draw() paint the picture again.
    void invalidate() { image_ = {}; }
    /// Draws nothing while all of the picture is within `area`.
    void draw(QPainter& painter, const GraphPicture& picture, const GraphCamera& camera, const QRect& area,
              GraphColors colors);

    /// Where it was last drawn.
    bool contains(QPoint point) const { return place_.contains(point); }
    Point pointAt(QPoint point) const { return camera_.unmap(point - place_.topLeft()); }

private:
    QPixmap image_;
    QRect place_;
    /// Onto the image.
    GraphCamera camera_;
};

}  // namespace etscope
