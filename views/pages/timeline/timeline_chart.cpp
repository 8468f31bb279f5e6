#include "views/pages/timeline/timeline_chart.h"

#include <QApplication>
#include <QKeyEvent>
#include <QToolTip>

#include "model/base/text/format.h"
#include "model/display/timeline/captions.h"
#include "views/charts/navigation.h"
#include "views/pages/timeline/slice_plottable.h"
#include "views/pages/timeline/slice_style.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {

TimelineChart::TimelineChart(TimelineState& state, QWidget* parent)
    : PlotChart(tr("Timeline"), parent), state_(state) {
    setObjectName("timeline");
    setAccessibleDescription(tr("Arrow keys move between slices. W and S zoom, and A and D pan."));
    setFocusPolicy(Qt::WheelFocus);
    plot().axisRect()->setAutoMargins(QCP::msNone);
    plot().xAxis->setVisible(false);
    plot().yAxis->setVisible(false);
    plot().yAxis->setRangeReversed(true);
    plot().xAxis2->setVisible(true);
    plot().xAxis2->grid()->setVisible(true);
    // The plot owns it.
    new SlicePlottable(plot().xAxis2, plot().yAxis, state);
    connect(&state, &TimelineState::changed, this, &TimelineChart::followState);
}

QRect TimelineChart::lanes() const {
    return rect().marginsRemoved(margins());
}

QRect TimelineChart::rectOf(SliceRef slice) const {
    const std::vector<SceneRow>& rows = state_.scene().rows();
    const int row = static_cast<int>(std::ranges::find(rows, slice.track, &SceneRow::track) - rows.begin());
    const Bar bar = barOf(state_.timeline().tracks()[slice.track], slice.index, projection());
    return {lanes().left() + bar.left, rowTop(row), bar.width(), rowTop(row + 1) - rowTop(row)};
}

std::optional<Subject> TimelineChart::subjectAt(QPoint point) const {
    return state_.scene().subjectOf(hitAt(point));
}

QString TimelineChart::describe(QPoint point) const {
    return toQString(describeHit(state_.scene(), hitAt(point), state_.scale()));
}

QSize TimelineChart::minimumSizeHint() const {
    return {fontMetrics().averageCharWidth() * 50, heightWithRowsOf(fontMetrics().height() + 3)};
}

QSize TimelineChart::sizeHint() const {
    return {fontMetrics().averageCharWidth() * 100, heightWithRowsOf(fontMetrics().height() + 6)};
}

void TimelineChart::configure() {
    const int labelWidth =
        fontMetrics().horizontalAdvance(durationText({state_.view().length()}, state_.scale()));
    const Ruler ruler =
        rulerFor(state_.view(), std::max(lanes().width() / (labelWidth + 30), 1), state_.scale());
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const RulerMark& mark : ruler.marks) {
        // A label that would be cut by the edge is left out.
        const QString label = toQString(mark.label);
        const double room =
            (1 - state_.view().fractionOf(mark.position)) * lanes().width() + margins().right();
        ticker->addTick(mark.position,
                        2 * room > fontMetrics().horizontalAdvance(label) + 2 ? label : QString());
    }
    rulerOrigin_ = toQString(ruler.origin);
    plot().setFont(font());
    plot().axisRect()->setMargins(margins());
    plot().xAxis2->setTicker(ticker);
    plot().xAxis2->setRange(state_.view().from, state_.view().to);
    plot().yAxis->rescale();
}

void TimelineChart::draw(QPainter& painter) {
    const QRect area = lanes();
    const int gutter = area.left() - 2 * kChartPadding;
    painter.setPen(mutedTextColor());
    painter.drawText(QRect(kChartPadding, 0, gutter, area.top() - 6), Qt::AlignBottom,
                     fontMetrics().elidedText(rulerOrigin_, Qt::ElideRight, gutter));
    for (int row = 0; row < rowCount(); ++row) {
        if (const QString title = toQString(state_.scene().rows()[row].title); !title.isEmpty()) {
            painter.fillRect(kChartPadding, rowTop(row) - 1, area.right() - kChartPadding, 1, ruleColor());
            painter.setPen(palette().text().color());
            painter.drawText(QRect(kChartPadding, rowTop(row), gutter, rowTop(row + 1) - rowTop(row)),
                             Qt::AlignVCenter, title);
        }
    }
    drawLegend(painter, legend_, {kChartPadding, area.bottom() + kChartPadding}, width() - 2 * kChartPadding);
    if (drag_.isDragging()) {
        drawRange(painter, area, drag_.left(), drag_.right(),
                  durationText({dragged().length()}, state_.scale()) + ", " +
                      toQString(formatCount(std::ssize(state_.runsIn(dragged())), "run")));
    }
}

void TimelineChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        described_.reset();
        followState();
    }
    PlotChart::changeEvent(event);
}

void TimelineChart::enterEvent(QEnterEvent* /*event*/) {
    // W/A/S/D work on what is under the pointer without a click, unless the user is typing.
    const QWidget* focused = QApplication::focusWidget();
    if (focused == nullptr || !(focused->inherits("QLineEdit") || focused->inherits("QAbstractSpinBox"))) {
        setFocus(Qt::MouseFocusReason);
    }
}

void TimelineChart::keyPressEvent(QKeyEvent* event) {
    if (isEmpty() || event->modifiers().testFlag(Qt::AltModifier)) {
        PlotChart::keyPressEvent(event);
        return;
    }
    const int key = event->key();
    const std::optional<SliceRef> current = state_.current();
    const double anchor = underMouse() ? fractionAt(mapFromGlobal(QCursor::pos()).x())
                          : current    ? fractionAt(rectOf(*current).center().x())
                                       : 0.5;
    if (const std::optional<Viewport> view = afterKey(state_.view(), *event, anchor)) {
        state_.setView(*view);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        state_.stepAlong(key == Qt::Key_Right ? Direction::Forward : Direction::Backward);
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        state_.stepAcross(key == Qt::Key_Down ? Direction::Forward : Direction::Backward);
    } else if (key == Qt::Key_Escape && drag_.isPressed()) {
        drag_.end();
        update();
    } else {
        PlotChart::keyPressEvent(event);
    }
}

void TimelineChart::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!isEmpty() && subjectAt(event->pos())) {
        state_.choose(hitAt(event->pos()));
        state_.zoomToSelection();
    }
}

void TimelineChart::mouseMoveEvent(QMouseEvent* event) {
    if (panningAt_ && !isEmpty()) {
        const int moved = event->pos().x() - *panningAt_;
        panningAt_ = event->pos().x();
        state_.setView(state_.view().panned(-1.0 * moved / lanes().width()));
    } else if (drag_.isPressed()) {
        drag_.move(event->pos().x());
        update();
    }
}

void TimelineChart::mousePressEvent(QMouseEvent* event) {
    const bool isLeft = event->button() == Qt::LeftButton;
    if (event->button() == Qt::MiddleButton || (isLeft && event->modifiers().testFlag(Qt::ShiftModifier))) {
        panningAt_ = event->pos().x();
        setCursor(Qt::ClosedHandCursor);
    } else if (isLeft) {
        drag_.press(event->pos().x());
    }
}

void TimelineChart::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_.isPressed() && !isEmpty()) {
        drag_.move(event->pos().x());
        if (drag_.isDragging()) {
            emit runsDragged(state_.runsIn(dragged()));
        } else {
            state_.choose(hitAt(event->pos()));
        }
    }
    drag_.end();
    panningAt_.reset();
    unsetCursor();
    update();
}

void TimelineChart::wheelEvent(QWheelEvent* event) {
    if (!isEmpty()) {
        state_.setView(afterWheel(state_.view(), *event, fractionAt(event->position().x())));
    }
}

void TimelineChart::followState() {
    if (!isEmpty() && described_.lock() != state_.sharedScene()) {
        described_ = state_.sharedScene();
        legend_ = timelineLegend(state_.timeline());
        setMaximumHeight(heightWithRowsOf(3 * fontMetrics().height()));
        updateGeometry();
    }
    // It would describe what is no longer under the pointer.
    QToolTip::hideText();
    update();
}

int TimelineChart::rowCount() const {
    return isEmpty() ? 1 : static_cast<int>(state_.scene().rows().size());
}

int TimelineChart::rowTop(int row) const {
    const QRect area = lanes();
    return area.top() + row * area.height() / rowCount();
}

QMargins TimelineChart::margins() const {
    const QFontMetrics metrics = fontMetrics();
    return {metrics.horizontalAdvance("00000.0000 ms") + 2 * kChartPadding, metrics.height() + 12,
            kChartPadding, legendHeight(legend_, metrics, width() - 2 * kChartPadding) + 2 * kChartPadding};
}

int TimelineChart::heightWithRowsOf(int rowHeight) const {
    return margins().top() + rowCount() * rowHeight + margins().bottom();
}

Projection TimelineChart::projection() const {
    return {state_.axis(), state_.view(), std::max(lanes().width(), 1)};
}

Hit TimelineChart::hitAt(QPoint point) const {
    const QRect area = lanes();
    if (area.isEmpty() || !area.contains(point)) {
        return {};
    }
    return state_.scene().hit(projection(), (point.y() - area.top()) * rowCount() / area.height(),
                              point.x() - area.left());
}

double TimelineChart::fractionAt(double x) const {
    return std::clamp((x - lanes().left()) / std::max(lanes().width(), 1), 0.0, 1.0);
}

Viewport TimelineChart::dragged() const {
    return {state_.view().at(fractionAt(drag_.left())), state_.view().at(fractionAt(drag_.right()))};
}

}  // namespace etscope
