#include "views/pages/timeline/overview_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "views/charts/navigation.h"
#include "views/pages/timeline/slice_style.h"
#include "views/theme/colors.h"

namespace etscope {
namespace {

constexpr int kNarrowestFrame = 5;
constexpr int kLowestBlock = 4;

}  // namespace

OverviewStrip::OverviewStrip(TimelineState& state, QWidget* parent) : QWidget(parent), state_(state) {
    setObjectName("timeline overview");
    setAccessibleName(tr("The whole trace"));
    setToolTip(
        tr("The whole recording, with one bar for each run: the taller, the slower. Drag the frame to move "
           "through it."));
    setCursor(Qt::OpenHandCursor);
    setFixedHeight(2 * fontMetrics().height() + kChartPadding);
    connect(&state, &TimelineState::changed, this, qOverload<>(&QWidget::update));
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event) {
    if (state_.hasScene()) {
        const Viewport view = state_.view();
        state_.setView(view.panned(view.fractionOf(positionAt(event->position().x())) - grip_));
    }
}

void OverviewStrip::mousePressEvent(QMouseEvent* event) {
    if (state_.hasScene()) {
        const double fraction = state_.view().fractionOf(positionAt(event->position().x()));
        grip_ = fraction >= 0 && fraction <= 1 ? fraction : 0.5;
        mouseMoveEvent(event);
    }
}

void OverviewStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(ruleColor());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    if (state_.hasScene()) {
        drawBlocks(painter);
        drawFrame(painter);
    }
}

void OverviewStrip::wheelEvent(QWheelEvent* event) {
    if (state_.hasScene()) {
        state_.setView(afterWheel(state_.view(), *event, 0.5));
    }
}

QRect OverviewStrip::area() const {
    return rect().adjusted(kChartPadding, 4, -kChartPadding, -3);
}

double OverviewStrip::positionAt(double x) const {
    return state_.whole().at((x - area().left()) / area().width());
}

void OverviewStrip::drawBlocks(QPainter& painter) const {
    const QRect room = area();
    const Timeline& timeline = state_.timeline();
    const Track& blocks = timeline.tracks()[kMethodTrack];
    const double longest =
        std::max(fractional(blocks.span(blocks.longest(0, blocks.size())).length).count, 1.0);
    const std::vector<Bar> bars =
        visibleBars(blocks, {state_.axis(), state_.whole(), std::max(room.width(), 1)});
    for (const bool passing : {false, true}) {
        for (const Bar& bar : bars) {
            if (const SliceRef slice{kMethodTrack, bar.index}; state_.passes(slice) == passing) {
                const double length = fractional(timeline.span(slice).length).count;
                const int height =
                    std::max(qRound(std::sqrt(length / longest) * room.height()), kLowestBlock);
                const Fill fill = fillOf(timeline.blockOf(slice));
                fillBox(painter,
                        {room.left() + bar.left, room.bottom() - height + 1, std::max(bar.width() - 1, 2),
                         height},
                        passing ? fill : faded(fill));
            }
        }
    }
}

void OverviewStrip::drawFrame(QPainter& painter) const {
    const auto column = [this](double position) {
        return area().left() + qRound(state_.whole().fractionOf(position) * area().width());
    };
    const int left = column(state_.view().from);
    const int width = column(state_.view().to) - left;
    const int widening = std::max(kNarrowestFrame - width, 0);
    QColor color = palette().highlight().color();
    painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    color.setAlpha(40);
    painter.setBrush(color);
    painter.drawRect(left - widening / 2, 2, width + widening, height() - 4);
}

}  // namespace etscope
