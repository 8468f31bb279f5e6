#include "views/charts/run_chart.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "model/base/text/format.h"
#include "model/display/charts/histogram.h"
#include "views/charts/histogram_chart.h"
#include "views/charts/navigation.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// How many columns to either side of the pointer are searched for the nearest run.
constexpr int kRunReach = 6;
/// With more runs than this, a line between them would only hide them.
constexpr std::size_t kMostJoinedRuns = 200;

}  // namespace

void RunChart::setRuns(Content content) {
    content_ = std::move(content);
    current_.reset();
    range_.reset();
    const std::vector<double> times = toValues(content_.runs.totals);
    const bool logarithmic = suitsLogScale(times);
    XyPlot shown{.x = {.title = tr("Run"),
                       .wholeNumbers = true,
                       .range = Viewport{0.5, static_cast<double>(count()) + 0.5}.scaled(1.02, 0.5)},
                 .y = {.title = logarithmic ? tr("log scale") : QString(),
                       .format = durationFormat(content_.scale),
                       .logarithmic = logarithmic},
                 .series = {{.color = blend(palette().base().color(), neutralColor(), 0.45)}},
                 .rule = content_.rule};
    for (const Group& group : content_.groups) {
        shown.series.push_back({group.name, group.color, XySeries::Style::Points});
    }
    for (std::size_t run = 0; run < count(); ++run) {
        const QPointF point(static_cast<double>(run + 1), times[run]);
        shown.series[content_.groupOf[run] + 1].points.push_back(point);
        if (count() <= kMostJoinedRuns) {
            shown.series.front().points.push_back(point);
        }
    }
    setPlot(std::move(shown));
}

void RunChart::highlight(std::optional<BlockId> block) {
    const std::vector<BlockId>& runs = content_.runs.runs;
    const auto found = std::ranges::find(runs, block);
    current_ = found == runs.end() ? std::nullopt : std::optional<std::size_t>(found - runs.begin());
    update();
}

QPoint RunChart::pointOf(std::size_t run) const {
    return pixelOf({static_cast<double>(run + 1), fractional(content_.runs.totals[run]).count}).toPoint();
}

std::optional<Subject> RunChart::subjectAt(QPoint point) const {
    return isEmpty() ? std::nullopt : std::optional(subjectOf(runNear(point)));
}

QString RunChart::describe(QPoint point) const {
    const std::size_t run = runNear(point);
    return tr("Run %1: %2\nBlock %3 of the ETDump")
        .arg(run + 1)
        .arg(durationText(fractional(content_.runs.totals[run]), content_.scale))
        .arg(content_.runs.runs[run].value());
}

void RunChart::draw(QPainter& painter) {
    XyChart::draw(painter);
    if (range_) {
        const auto [first, last] = std::minmax(range_->first, range_->second);
        const auto column = [this](std::size_t runs) {
            return qRound(pixelOf({static_cast<double>(runs) + 0.5, 1}).x());
        };
        drawRange(painter, dataArea(), column(first), column(last + 1),
                  toQString(formatCount(static_cast<std::int64_t>(last - first + 1), "run")));
    }
    if (current_) {
        ringPoint(painter, pointOf(*current_));
    }
}

void RunChart::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const std::optional<std::size_t> from = range_ ? range_->second : current_;
    if (const std::optional<std::size_t> to = itemAfterKey(from, count(), *event)) {
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            extendRange(from.value_or(0));
            extendRange(*to);
        } else {
            choose(*to);
        }
    } else if (isEnter && range_) {
        finishRange();
    } else if ((isEnter || key == Qt::Key_Space) && current_) {
        emit runActivated(subjectOf(*current_));
    } else {
        XyChart::keyPressEvent(event);
    }
}

void RunChart::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<Subject> subject = subjectAt(event->pos())) {
        emit runActivated(*subject);
    }
}

void RunChart::mouseMoveEvent(QMouseEvent* event) {
    if (drag_.isPressed() && !isEmpty()) {
        drag_.move(event->pos().x());
        if (drag_.isDragging()) {
            range_ = {runInColumn(drag_.left()), runInColumn(drag_.right())};
            update();
        }
    }
}

void RunChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        drag_.press(event->pos().x());
    }
}

void RunChart::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (drag_.isDragging()) {
        finishRange();
    } else if (drag_.isPressed() && !isEmpty()) {
        choose(runNear(event->pos()));
    }
    drag_.end();
}

Subject RunChart::subjectOf(std::size_t run) const {
    return {.method = content_.runs.label, .block = content_.runs.runs[run]};
}

std::size_t RunChart::runInColumn(int x) const {
    return static_cast<std::size_t>(
        std::clamp(valueAt(QPointF(x, 0)).x() - 0.5, 0.0, static_cast<double>(count() - 1)));
}

std::size_t RunChart::runNear(QPoint point) const {
    std::size_t nearest = runInColumn(point.x());
    const auto distance = [&](std::size_t run) { return (pointOf(run) - point).manhattanLength(); };
    for (std::size_t run = runInColumn(point.x() - kRunReach); run <= runInColumn(point.x() + kRunReach);
         ++run) {
        nearest = distance(run) < distance(nearest) ? run : nearest;
    }
    return nearest;
}

void RunChart::choose(std::size_t run) {
    current_ = run;
    range_.reset();
    update();
    emit chosen(subjectOf(run));
}

void RunChart::extendRange(std::size_t run) {
    range_ = {range_ ? range_->first : run, run};
    update();
}

void RunChart::finishRange() {
    if (const auto range = std::exchange(range_, std::nullopt)) {
        update();
        const std::vector<BlockId>& runs = content_.runs.runs;
        emit rangeChosen(runs[std::min(range->first, range->second)],
                         runs[std::max(range->first, range->second)]);
    }
}

}  // namespace etscope
