#include "views/charts/xy_chart.h"

#include <algorithm>
#include <cmath>

#include <qcustomplot.h>

#include "model/base/text/format.h"
#include "model/display/charts/axis_marks.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// The part of an axis that is left free beyond its values.
constexpr double kHeadroom = 0.06;
constexpr int kMostMarks = 12;
/// With more points than this, they are drawn small.
constexpr std::size_t kManyPoints = 200;
/// With more than this, they cover each other.
constexpr std::size_t kDensePoints = 4000;

Viewport rangeOfValues(const std::vector<XySeries>& series, const XyAxis& axis, Qt::Orientation orientation) {
    Viewport range{HUGE_VAL, -HUGE_VAL};
    for (const XySeries& one : series) {
        for (const QPointF point : one.points) {
            const double value = orientation == Qt::Horizontal ? point.x() : point.y();
            range = {std::min(range.from, value), std::max(range.to, value)};
        }
    }
    if (axis.logarithmic) {
        const double margin = std::max(std::pow(range.to / range.from, kHeadroom), 1 + kHeadroom);
        return {range.from / margin, range.to * margin};
    }
    const bool fromZero = orientation == Qt::Vertical && range.from >= 0;
    range.from = fromZero ? 0 : range.from;
    const double margin = range.length() > 0 ? range.length() * kHeadroom : 1;
    return {fromZero ? 0 : range.from - margin, range.to + margin};
}

QString labelOf(const XyAxis& axis, double value) {
    if (axis.format) {
        return axis.format(value);
    }
    return toQString(axis.wholeNumbers ? formatCount(std::llround(value)) : formatNumber(value));
}

void labelAxis(QCPAxis& target, const XyAxis& axis, int mostMarks) {
    const Viewport range{target.range().lower, target.range().upper};
    const double step = std::max(range.length() / mostMarks, axis.wholeNumbers ? 1.0 : 0.0);
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    QString previous;
    for (const double mark : axis.logarithmic    ? logMarks(range, mostMarks)
                             : axis.wholeNumbers ? linearMarks(range, step)
                                                 : atLeastTwoMarks(range, step)) {
        // Three digits may not tell neighbours apart.
        if (const QString label = labelOf(axis, mark); label != previous) {
            ticker->addTick(mark, label);
            previous = label;
        }
    }
    target.setTicker(ticker);
}

/// Of points in order of x, the lowest, the highest and a few others from each narrow column.
std::vector<QPointF> withoutOverlaps(const std::vector<QPointF>& points) {
    constexpr std::size_t kColumns = 800;
    std::vector<QPointF> kept;
    for (std::size_t column = 0; column < kColumns; ++column) {
        const auto first = points.begin() + static_cast<std::ptrdiff_t>(points.size() * column / kColumns);
        const auto last =
            points.begin() + static_cast<std::ptrdiff_t>(points.size() * (column + 1) / kColumns);
        const auto [lowest, highest] = std::ranges::minmax_element(first, last, {}, &QPointF::y);
        for (auto point = first; point != last; ++point) {
            if (point == lowest || point == highest || point < first + 2) {
                kept.push_back(*point);
            }
        }
    }
    return kept;
}

void addGraph(QCustomPlot& plot, const XySeries& series) {
    QVector<QCPGraphData> data;
    data.reserve(std::ssize(series.points));
    const bool isCloud = series.style == XySeries::Style::Points && series.points.size() > kDensePoints;
    for (const QPointF point : isCloud ? withoutOverlaps(series.points) : series.points) {
        data.push_back({point.x(), point.y()});
    }
    QCPGraph* graph = plot.addGraph();
    graph->data()->set(data, true);
    graph->setPen(series.color);
    // Smoothing a line through thousands of points would block the window, and shows nothing more.
    graph->setAntialiased(series.points.size() <= kDensePoints);
    if (series.style == XySeries::Style::Points) {
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setAntialiasedScatters(!isCloud);
        graph->setScatterStyle(
            isCloud
                ? QCPScatterStyle(QCPScatterStyle::ssSquare, QPen(Qt::NoPen), QBrush(series.color), 2)
                : QCPScatterStyle(QCPScatterStyle::ssDisc, series.points.size() > kManyPoints ? 2.5 : 6.0));
    } else if (series.style == XySeries::Style::Area) {
        QColor fill = series.color;
        fill.setAlphaF(0.55F);
        graph->setBrush(fill);
        graph->setAntialiased(false);
        graph->setAntialiasedFill(false);
    }
}

}  // namespace

ValueFormat durationFormat(const TimeScale& scale) {
    return [scale](double ticks) { return ticks == 0 ? "0" : toQString(formatDuration({ticks}, scale)); };
}

XyChart::XyChart(const QString& title, QWidget* parent) : PlotChart(title, parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    plot().xAxis->grid()->setVisible(false);
}

void XyChart::setPlot(XyPlot content) {
    content_ = std::move(content);
    plot().clearGraphs();
    setAccessibleDescription(spokenLegend(legend()));
    update();
    if (isEmpty()) {
        return;
    }
    for (const XySeries& series : content_.series) {
        addGraph(plot(), series);
    }
    for (QCPAxis* target : {plot().xAxis, plot().yAxis}) {
        const XyAxis& axis = target == plot().xAxis ? content_.x : content_.y;
        const Viewport range =
            axis.range.value_or(rangeOfValues(content_.series, axis, target->orientation()));
        target->setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        target->setRange(range.from, range.to);
        target->setLabel(axis.title);
    }
}

bool XyChart::isEmpty() const {
    return std::ranges::all_of(content_.series, [](const XySeries& series) { return series.points.empty(); });
}

QString XyChart::describe(QPoint point) const {
    return content_.describe && dataArea().contains(point) ? content_.describe(valueAt(point)) : QString();
}

QSize XyChart::minimumSizeHint() const {
    return {fontMetrics().averageCharWidth() * 24, fontMetrics().height() * 8};
}

QSize XyChart::sizeHint() const {
    return {fontMetrics().averageCharWidth() * 50, fontMetrics().height() * 11};
}

QPointF XyChart::pixelOf(QPointF value) const {
    // Callers round to int, which a value far outside the axes would overflow.
    const auto bounded = [](double pixel) { return std::fmax(-1e6, std::fmin(pixel, 1e6)); };
    return {bounded(plot().xAxis->coordToPixel(value.x())), bounded(plot().yAxis->coordToPixel(value.y()))};
}

QPointF XyChart::valueAt(QPointF pixel) const {
    return {plot().xAxis->pixelToCoord(pixel.x()), plot().yAxis->pixelToCoord(pixel.y())};
}

void XyChart::configure() {
    const QFontMetrics metrics = fontMetrics();
    const int widestLabel = metrics.horizontalAdvance(labelOf(content_.x, plot().xAxis->range().upper));
    const int top =
        kChartPadding + legendHeight(legend(), metrics, width() - 2 * kChartPadding) + metrics.height() / 2;
    plot().axisRect()->setMinimumMargins(
        {kChartPadding, top, widestLabel / 2 + kChartPadding, kChartPadding});
    labelAxis(*plot().xAxis, content_.x,
              std::clamp(width() * 3 / 4 / (widestLabel + metrics.height()), 2, kMostMarks));
    labelAxis(*plot().yAxis, content_.y,
              std::clamp((height() - top) / (2 * metrics.height()), 3, kMostMarks));
}

void XyChart::draw(QPainter& painter) {
    drawLegend(painter, legend(), {kChartPadding, kChartPadding}, width() - 2 * kChartPadding);
    if (const std::optional<XyRule>& rule = content_.rule) {
        const QRect area = dataArea();
        const QPoint at = pixelOf({rule->value, rule->value}).toPoint();
        painter.setPen(QPen(mutedTextColor(), 1, Qt::DashLine));
        painter.drawLine(rule->orientation == Qt::Horizontal
                             ? QLine(area.left(), at.y(), area.right(), at.y())
                             : QLine(at.x(), area.top(), at.x(), area.bottom()));
    }
}

QRect XyChart::dataArea() const {
    return plot().axisRect()->rect();
}

Legend XyChart::legend() const {
    Legend entries;
    for (const XySeries& series : content_.series) {
        if (!series.name.isEmpty() && !series.points.empty()) {
            entries.push_back({series.name, {series.color}});
        }
    }
    if (content_.rule) {
        entries.push_back({.text = content_.rule->name, .fill = {mutedTextColor()}, .dashed = true});
    }
    return entries;
}

}  // namespace etscope
