#include "views/charts/histogram_chart.h"

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/display/charts/histogram.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct BinCounts {
    QString name;
    std::vector<std::size_t> counts;
};

std::vector<QPointF> binOutline(const Bins& bins, const std::vector<std::size_t>& counts, double weight) {
    std::vector<QPointF> points;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const double height = static_cast<double>(counts[bin]) * weight;
        const double left = bins.edges[bin];
        const double right = bins.edges[bin + 1];
        points.insert(points.end(), {{left, 0}, {left, height}, {right, height}, {right, 0}});
    }
    return points;
}

}  // namespace

void HistogramChart::setDistributions(std::vector<Distribution> distributions, const ValueFormat& format,
                                      const std::string& noun, std::optional<XyRule> rule) {
    std::erase_if(distributions, [](const Distribution& one) { return one.values.empty(); });
    if (distributions.empty()) {
        setPlot({});
        return;
    }
    std::vector<double> all;
    for (const Distribution& one : distributions) {
        all.insert(all.end(), one.values.begin(), one.values.end());
    }
    const Bins bins = chooseBins(all);
    const bool asShares = distributions.size() > 1;

    XyPlot content{.x = {.format = format, .logarithmic = bins.logarithmic},
                   .y = {.wholeNumbers = !asShares},
                   .rule = std::move(rule)};
    if (asShares) {
        content.y.format = [](double share) { return QString("%1%").arg(share * 100); };
    }
    std::vector<BinCounts> counted;
    for (const Distribution& one : distributions) {
        const double weight = asShares ? 1.0 / static_cast<double>(one.values.size()) : 1;
        counted.push_back({one.name, bins.count(one.values)});
        content.series.push_back(
            {one.name, one.color, XySeries::Style::Area, binOutline(bins, counted.back().counts, weight)});
    }
    content.describe = [bins, counted, format, noun](QPointF place) {
        const std::size_t bin = bins.binOf(place.x());
        QString text = tr("%1 to %2").arg(format(bins.edges[bin]), format(bins.edges[bin + 1]));
        for (const BinCounts& one : counted) {
            text += "\n" + (one.name.isEmpty() ? QString() : one.name + ": ") +
                    toQString(formatCount(static_cast<std::int64_t>(one.counts[bin]), noun));
        }
        return text;
    };
    setPlot(std::move(content));
}

void HistogramChart::setTimes(std::span<const Ticks> times, const TimeScale& scale, const QColor& color) {
    if (times.empty()) {
        setPlot({});
        return;
    }
    const ValueFormat format = durationFormat(scale);
    const double middle = median(times).count;
    setDistributions({{.color = color, .values = toValues(times)}}, format, "run",
                     XyRule{Qt::Vertical, middle, tr("median %1").arg(format(middle))});
}

std::vector<double> toValues(std::span<const Ticks> times) {
    std::vector<double> values;
    values.reserve(times.size());
    for (const Ticks time : times) {
        values.push_back(fractional(time).count);
    }
    return values;
}

}  // namespace etscope
