#include "views/pages/graph/graph_chart.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <map>

#include "model/display/graph/finding.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr double kReadableGraphZoom = 0.8;
constexpr double kGreatestGraphZoom = 3;
constexpr double kGraphZoomStep = 1.25;
constexpr double kGraphPanStep = 80;
constexpr double kWheelNotch = 120;

}  // namespace

GraphChart::GraphChart(QWidget* parent) : Chart(tr("Graph"), parent) {}

void GraphChart::setPicture(std::shared_ptr<const GraphPicture> picture, GraphColors colors,
                            Framing framing) {
    const bool isAfresh = framing == Framing::Afresh || picture_ == nullptr;
    if (!isAfresh && !anchor_) {
        holdTheMiddle();
    }
    const std::optional<Anchor> anchor = std::exchange(anchor_, std::nullopt);
    picture_ = std::move(picture);
    colors_ = colors;
    map_.invalidate();
    update();
    if (picture_ == nullptr) {
        current_.reset();
        return;
    }
    legend_ = graphLegend(*picture_, colors_);
    setAccessibleDescription(spokenLegend(legend_));
    if (const std::optional<BoxId> held =
            anchor && !isAfresh ? boxWithKey(*picture_, anchor->box) : std::nullopt) {
        const Rect& rect = picture_->boxes[*held].rect;
        camera_.origin +=
            anchor->point - camera_.map(Point{rect.left + anchor->acrossFraction * rect.width,
                                              rect.top + std::min(anchor->down, rect.height - kBarHeight)});
    } else if (isAfresh || !QRectF(area()).intersects(placeOf(kRootBox))) {
        frameAfresh();
    }
    if (picture_->focus && picture_->focus != kRootBox) {
        current_ = picture_->boxes[*picture_->focus].key;
        bringIntoView(*picture_->focus);
    }
}

QRect GraphChart::area() const {
    const int legend = legendHeight(legend_, fontMetrics(), width() - 2 * kChartPadding);
    return rect().adjusted(0, 0, 0, -std::max(legend, fontMetrics().height()) - kChartPadding);
}

Size GraphChart::room() const {
    return {area().width() / kReadableGraphZoom, area().height() / kReadableGraphZoom};
}

std::optional<BoxId> GraphChart::current() const {
    return current_ && picture_ ? boxWithKey(*picture_, *current_) : std::nullopt;
}

std::optional<BoxId> GraphChart::boxUnder(QPoint point) const {
    const bool isOnPicture = picture_ && area().contains(point) && !map_.contains(point);
    return isOnPicture ? boxAt(*picture_, camera_.unmap(point)) : std::nullopt;
}

void GraphChart::hold(BoxId box, QPointF point) {
    const Box& held = picture_->boxes[box];
    const Point at = camera_.unmap(point);
    anchor_ = {held.key, (at.x - held.rect.left) / held.rect.width, at.y - held.rect.top, point};
}

void GraphChart::holdTheMiddle() {
    const Rect view = camera_.unmap(area());
    std::vector<BoxId> boxes = visibleParts(*picture_, view, 0).boxes;
    std::erase_if(boxes, [&](BoxId id) { return picture_->boxes[id].kind == BoxKind::Weight; });
    if (!boxes.empty()) {
        const BoxId middle = std::ranges::min(boxes, {}, [&](BoxId id) {
            return std::pair(picture_->boxes[id].key != current_,
                             std::abs(picture_->boxes[id].rect.top - view.centre().y));
        });
        hold(middle, {placeOf(middle).center().x(), placeOf(middle).top()});
    }
}

double GraphChart::fittingZoom(const Rect& rect) const {
    return std::min(
        {std::max(area().width() - 2, 1) / rect.width, std::max(area().height() - 2, 1) / rect.height, 1.0});
}

void GraphChart::frameAfresh() {
    const Rect& whole = picture_->boxes[kRootBox].rect;
    camera_.zoom = std::max(fittingZoom(whole), kReadableGraphZoom);
    const Rect view = camera_.unmap(area());
    const Rect& first = whole.width > view.width ? picture_->boxes[kRootBox.next()].rect : whole;
    centreOn({first.centre().x, std::min(whole.height, view.height) / 2});
    isUntouched_ = true;
}

void GraphChart::centreOn(Point point) {
    camera_.origin += QRectF(area()).center() - camera_.map(point);
    isUntouched_ = false;
    update();
}

void GraphChart::zoomToFit() {
    camera_.zoom = fittingZoom(picture_->boxes[kRootBox].rect);
    centreOn(picture_->boxes[kRootBox].rect.centre());
}

void GraphChart::zoomToSelection() {
    QRectF all;
    for (const Box& box : picture_->boxes) {
        all |= box.highlight == Highlight::None ? QRectF() : camera_.map(box.rect);
    }
    if (!all.isNull()) {
        const Rect rect = camera_.unmap(all);
        camera_.zoom = fittingZoom({0, 0, rect.width + 2 * kTitleHeight, rect.height + 2 * kTitleHeight});
        centreOn(rect.centre());
    }
}

void GraphChart::bringIntoView(BoxId box) {
    if (!QRectF(area()).contains(placeOf(box))) {
        const Rect& rect = picture_->boxes[box].rect;
        const Rect view = camera_.unmap(area());
        const bool fitsAcross = rect.left >= view.left && rect.right() <= view.right();
        centreOn(
            {(fitsAcross ? view : rect).centre().x, rect.top + std::min(rect.height, 0.9 * view.height) / 2});
    }
}

/// The picture cannot be pushed further away than the middle of the chart.
void GraphChart::panBy(QPointF distance) {
    const QRectF whole = placeOf(kRootBox);
    const QPointF middle = QRectF(area()).center();
    const auto limited = [](double step, double back, double forth) {
        return std::clamp(step, std::min(back, 0.0), std::max(forth, 0.0));
    };
    camera_.origin += {limited(distance.x(), middle.x() - whole.right(), middle.x() - whole.left()),
                       limited(distance.y(), middle.y() - whole.bottom(), middle.y() - whole.top())};
    isUntouched_ = false;
    update();
}

void GraphChart::zoomAt(QPointF point, double factor) {
    const Point fixed = camera_.unmap(point);
    const double least = std::min(fittingZoom(picture_->boxes[kRootBox].rect) / 2, camera_.zoom);
    camera_.zoom = std::clamp(camera_.zoom * factor, least, kGreatestGraphZoom);
    camera_.origin += point - camera_.map(fixed);
    panBy({});
}

QString GraphChart::describe(QPoint point) const {
    const std::optional<BoxId> box = boxUnder(point);
    return box ? toQString(picture_->boxes[*box].tooltip) : QString();
}

std::optional<Subject> GraphChart::subjectAt(QPoint point) const {
    const std::optional<BoxId> box = boxUnder(point);
    return box ? std::optional(picture_->boxes[*box].subject) : std::nullopt;
}

void GraphChart::draw(QPainter& painter) {
    const QRect room = area();
    painter.setClipRect(room);
    paintGraph(painter, *picture_, camera_, room, colors_);
    if (const std::optional<BoxId> box = hasFocus() ? current() : std::nullopt) {
        painter.setPen(QPen(palette().highlight(), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(placeOf(*box).toRect().adjusted(-4, -4, 4, 4) & room.adjusted(-4, -4, 4, 4));
    }
    map_.draw(painter, *picture_, camera_, room, colors_);
    painter.setClipping(false);
    painter.fillRect(0, room.bottom(), width(), 1, ruleColor());
    drawLegend(painter, legend_, {kChartPadding, room.bottom() + kChartPadding / 2},
               width() - 2 * kChartPadding);
}

void GraphChart::choose(BoxId box) {
    current_ = picture_->boxes[box].key;
    setAccessibleDescription(toQString(picture_->boxes[box].tooltip));
    update();
    emit chosen(picture_->boxes[box].subject);
}

void GraphChart::toggle(BoxId box, QPointF point) {
    if (const BoxKey key = picture_->boxes[box].key; key.group && box != kRootBox) {
        current_ = key;
        isUntouched_ = false;
        hold(box, point);
        emit toggled(*key.group);
    }
}

bool GraphChart::moveByKey(int key) {
    static const std::map<int, GraphMove> moves{{Qt::Key_Up, GraphMove::ToProducer},
                                                {Qt::Key_Down, GraphMove::ToConsumer},
                                                {Qt::Key_Left, GraphMove::Left},
                                                {Qt::Key_Right, GraphMove::Right}};
    const std::optional<BoxId> box = current();
    if (const auto move = moves.find(key); move != moves.end()) {
        if (const std::optional<BoxId> next =
                box ? boxBeside(*picture_, *box, move->second) : kRootBox.next()) {
            bringIntoView(*next);
            choose(*next);
        }
        return true;
    }
    const bool toggles = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
    if (box && (toggles || key == Qt::Key_Backspace)) {
        const QRectF place = placeOf(*box);
        toggle(toggles ? *box : picture_->boxes[*box].parent,
               {place.center().x(), std::clamp<double>(place.top(), 0, std::max(area().bottom(), 0))});
        return true;
    }
    return false;
}

void GraphChart::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF middle = QRectF(area()).center();
    if (isEmpty() || event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        Chart::keyPressEvent(event);
    } else if (key == Qt::Key_W || key == Qt::Key_Plus || key == Qt::Key_Equal) {
        zoomAt(middle, kGraphZoomStep);
    } else if (key == Qt::Key_S || key == Qt::Key_Minus) {
        zoomAt(middle, 1 / kGraphZoomStep);
    } else if (key == Qt::Key_A || key == Qt::Key_D) {
        panBy({key == Qt::Key_A ? kGraphPanStep : -kGraphPanStep, 0});
    } else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        panBy({0, (key == Qt::Key_PageUp ? 0.8 : -0.8) * area().height()});
    } else if (!moveByKey(key)) {
        event->ignore();
    }
}

void GraphChart::mousePressEvent(QMouseEvent* event) {
    if (!isEmpty() && event->button() == Qt::LeftButton) {
        drag_ = map_.contains(event->pos()) ? Drag::Map : Drag::Pending;
        dragPoint_ = event->pos();
        mouseMoveEvent(event);
    } else {
        event->ignore();
    }
}

void GraphChart::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::Pending &&
        (event->pos() - dragPoint_).manhattanLength() >= QApplication::startDragDistance()) {
        drag_ = Drag::Picture;
    }
    if (!isEmpty() && drag_ == Drag::Picture) {
        panBy(event->pos() - std::exchange(dragPoint_, event->pos()));
    } else if (!isEmpty() && drag_ == Drag::Map) {
        panBy(QRectF(area()).center() - camera_.map(map_.pointAt(event->pos())));
    }
}

void GraphChart::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(drag_, Drag::None) != Drag::Pending) {
        event->ignore();
    } else if (const std::optional<BoxId> box = boxUnder(event->pos())) {
        choose(*box);
    }
}

void GraphChart::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<BoxId> box =
            event->button() == Qt::LeftButton ? boxUnder(event->pos()) : std::nullopt) {
        toggle(*box, event->position());
    } else {
        mousePressEvent(event);
    }
}

void GraphChart::resizeEvent(QResizeEvent* /*event*/) {
    if (!isEmpty() && isUntouched_) {
        frameAfresh();
    }
}

void GraphChart::wheelEvent(QWheelEvent* event) {
    if (isEmpty()) {
        return;
    }
    const QPointF notches = QPointF(event->angleDelta()) / kWheelNotch;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAt(event->position(), std::pow(kGraphZoomStep, notches.y()));
    } else {
        panBy(kGraphPanStep *
              (event->modifiers().testFlag(Qt::ShiftModifier) ? notches.transposed() : notches));
    }
}

}  // namespace etscope
