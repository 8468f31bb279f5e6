#include "views/charts/segment_chart.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <numeric>

#include "model/display/charts/stacked_bar.h"
#include "views/charts/navigation.h"

namespace etscope {
namespace {

constexpr int kBarGap = 4;

std::vector<double> valuesOf(const SegmentBar& bar) {
    std::vector<double> values;
    values.reserve(bar.segments.size());
    for (const Segment& segment : bar.segments) {
        values.push_back(std::max(segment.value, 0.0));
    }
    return values;
}

double lengthOf(const SegmentBar& bar) {
    const std::vector<double> values = valuesOf(bar);
    return std::accumulate(values.begin(), values.end(), 0.0);
}

int columnWidth(const std::vector<SegmentBar>& bars, QString SegmentBar::*text, const QFontMetrics& metrics) {
    int width = 0;
    for (const SegmentBar& bar : bars) {
        width = std::max(width, metrics.horizontalAdvance(bar.*text));
    }
    return width > 0 ? width + kChartPadding + 1 : 0;
}

}  // namespace

SegmentChart::SegmentChart(const QString& title, QWidget* parent) : Chart(title, parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void SegmentChart::setBars(std::vector<SegmentBar> bars, Legend legend) {
    bars_ = std::move(bars);
    legend_ = std::move(legend);
    longest_ = 0;
    choices_.clear();
    current_.reset();
    for (std::size_t bar = 0; bar < bars_.size(); ++bar) {
        longest_ = std::max(longest_, lengthOf(bars_[bar]));
        for (std::size_t segment = 0; segment < bars_[bar].segments.size(); ++segment) {
            if (segmentAt({bar, segment}).subject) {
                choices_.push_back({bar, segment});
            }
        }
    }
    setAccessibleDescription(spokenLegend(legend_));
    arrange();
}

void SegmentChart::highlight(const std::function<bool(const Subject&)>& isSelected) {
    const auto matches = [&](Place place) {
        const std::optional<Subject>& subject = segmentAt(place).subject;
        return subject && isSelected(*subject);
    };
    if (!current_ || !matches(choices_[*current_])) {
        const auto found = std::ranges::find_if(choices_, matches);
        current_ =
            found == choices_.end() ? std::nullopt : std::optional<std::size_t>(found - choices_.begin());
    }
    update();
}

QRect SegmentChart::rectOf(std::size_t bar, std::size_t segment) const {
    return {edges_[bar][segment], topOf(bar), edges_[bar][segment + 1] - edges_[bar][segment], barHeight()};
}

std::optional<Subject> SegmentChart::subjectAt(QPoint point) const {
    const std::optional<Place> place = placeAt(point);
    return place ? segmentAt(*place).subject : std::nullopt;
}

QString SegmentChart::describe(QPoint point) const {
    const std::optional<Place> place = placeAt(point);
    return place ? segmentAt(*place).toolTip : QString();
}

void SegmentChart::draw(QPainter& painter) {
    for (std::size_t bar = 0; bar < bars_.size(); ++bar) {
        drawBar(painter, bar);
    }
    if (current_) {
        outlineBox(painter, rectOf(choices_[*current_].bar, choices_[*current_].segment));
    }
    drawLegend(painter, legend_, {kChartPadding, topOf(bars_.size()) + 1}, width() - 2 * kChartPadding);
}

void SegmentChart::keyPressEvent(QKeyEvent* event) {
    // The segments are in reading order, whether they stand in one bar or in several.
    const int key = event->key() == Qt::Key_Up     ? Qt::Key_Left
                    : event->key() == Qt::Key_Down ? Qt::Key_Right
                                                   : event->key();
    if (const auto next =
            itemAfterKey(current_, choices_.size(), QKeyEvent(event->type(), key, event->modifiers()))) {
        choose(choices_[*next]);
    } else {
        Chart::keyPressEvent(event);
    }
}

void SegmentChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<Place> place = placeAt(event->pos())) {
        choose(*place);
    }
}

void SegmentChart::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void SegmentChart::arrange() {
    const QFontMetrics metrics = fontMetrics();
    const int inner = width() - 2 * kChartPadding;
    // Long names are cut before the bars get less than a third.
    const int besideFigures = inner - columnWidth(bars_, &SegmentBar::figure, metrics);
    const int names = std::min(columnWidth(bars_, &SegmentBar::name, metrics),
                               std::max(besideFigures - inner / 3, inner / 4));
    const int room = std::max(besideFigures - names, 1);
    edges_.clear();
    for (const SegmentBar& bar : bars_) {
        const double columns = isEmpty() ? 0 : lengthOf(bar) / longest_ * room;
        edges_.push_back(stackEdges(valuesOf(bar), kChartPadding + names, qRound(columns)));
    }
    const int legend = legendHeight(legend_, metrics, inner);
    setMinimumHeight(isEmpty() ? 2 * metrics.height() + 2 * kChartPadding
                               : topOf(bars_.size()) + (legend > 0 ? legend : -kBarGap) + kChartPadding);
    update();
}

int SegmentChart::barHeight() const {
    return fontMetrics().height() + (bars_.size() == 1 ? 12 : 4);
}

int SegmentChart::topOf(std::size_t bar) const {
    return kChartPadding + static_cast<int>(bar) * (barHeight() + kBarGap);
}

void SegmentChart::drawBar(QPainter& painter, std::size_t bar) const {
    const std::vector<Segment>& segments = bars_[bar].segments;
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const QRect box = rectOf(bar, index);
        const bool parted = box.width() > 2 && index + 1 < segments.size();
        fillBox(painter, box.adjusted(0, 0, parted ? -1 : 0, 0), segments[index].fill);
        labelBox(painter, box, segments[index].labels, segments[index].fill.color);
    }
    const QRect name(kChartPadding, topOf(bar), edges_[bar].front() - 2 * kChartPadding, barHeight());
    const QRect figure(edges_[bar].back() + kChartPadding, topOf(bar), width(), barHeight());
    painter.setPen(palette().text().color());
    painter.drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(bars_[bar].name, Qt::ElideMiddle, name.width()));
    painter.drawText(figure, Qt::AlignVCenter | Qt::TextSingleLine, bars_[bar].figure);
}

std::optional<SegmentChart::Place> SegmentChart::placeAt(QPoint point) const {
    for (std::size_t bar = 0; bar < bars_.size(); ++bar) {
        const std::vector<int>& edges = edges_[bar];
        if (point.y() < topOf(bar) || point.y() >= topOf(bar) + barHeight() || edges.size() < 2) {
            continue;
        }
        // Its name and its figure belong to the nearest segment, so that a short bar is easy to hit.
        const auto after = std::upper_bound(edges.begin() + 1, edges.end() - 1, point.x());
        return Place{bar, static_cast<std::size_t>(after - edges.begin() - 1)};
    }
    return std::nullopt;
}

void SegmentChart::choose(Place place) {
    if (const std::optional<Subject> subject = segmentAt(place).subject) {
        current_ = std::ranges::find(choices_, place) - choices_.begin();
        update();
        emit chosen(*subject);
    }
}

}  // namespace etscope
