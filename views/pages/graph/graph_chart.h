// Shows a graph's picture, and moves about in it. Its page decides what the picture holds.
#pragma once

#include <memory>
#include <optional>

#include "views/charts/chart.h"
#include "views/pages/graph/graph_map.h"

namespace etscope {

class GraphChart : public Chart {
    Q_OBJECT

public:
    enum class Framing {
        /// All of it if that leaves it readable, and else its top.
        Afresh,
        /// The box that was last opened or closed stays where it is, or else the one in the middle.
        Kept,
    };

    explicit GraphChart(QWidget* parent = nullptr);

    /// Null shows nothing. The picture's focus is brought into view.
    void setPicture(std::shared_ptr<const GraphPicture> picture, GraphColors colors, Framing framing);
    const std::shared_ptr<const GraphPicture>& picture() const { return picture_; }
    /// How large a picture may be, to be readable when all of it shows.
    Size room() const;
    /// The box that the keyboard acts on.
    std::optional<BoxId> current() const;
    std::optional<BoxId> boxUnder(QPoint point) const;
    QRectF placeOf(BoxId box) const { return camera_.map(picture_->boxes[box].rect); }
    /// Keeps the box at this point through the next picture.
    void hold(BoxId box, QPointF point);

    void zoomToFit();
    void zoomToSelection();

    bool isEmpty() const override { return picture_ == nullptr; }
    QString describe(QPoint point) const override;
    std::optional<Subject> subjectAt(QPoint point) const override;

signals:
    /// The user wants a module opened or closed.
    void toggled(etscope::GroupId group);

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// A point of a box, and where it lies in the chart.
    struct Anchor {
        BoxKey box;
        double acrossFraction = 0;
        double down = 0;
        QPointF point;
    };
    enum class Drag { None, Pending, Picture, Map };

    QRect area() const;
    double fittingZoom(const Rect& rect) const;
    void frameAfresh();
    void holdTheMiddle();
    void centreOn(Point point);
    void bringIntoView(BoxId box);
    void panBy(QPointF distance);
    void zoomAt(QPointF point, double factor);
    void choose(BoxId box);
    void toggle(BoxId box, QPointF point);
    bool moveByKey(int key);

    std::shared_ptr<const GraphPicture> picture_;
    GraphColors colors_ = GraphColors::ByPlace;
    Legend legend_;
    GraphCamera camera_;
    /// Until the user moves, the picture follows the chart's size.
    bool isUntouched_ = true;
    GraphMap map_;
    std::optional<BoxKey> current_;
    std::optional<Anchor> anchor_;
    Drag drag_ = Drag::None;
    QPoint dragPoint_;
};

}  // namespace etscope
