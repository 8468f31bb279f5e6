#include "views/pages/overview/size_chart.h"

#include <algorithm>
#include <cmath>

#include "model/base/statistics.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {

XyPlot latencyBySize(const std::vector<SizeCurve>& curves, const std::string& shown, const TimeScale& scale) {
    XyPlot plot;
    plot.x.title = QObject::tr("Dynamic size");
    plot.x.wholeNumbers = true;
    plot.y.format = durationFormat(scale);
    std::vector<std::pair<QPointF, QString>> tips;
    for (int number = 0; const SizeCurve& curve : curves) {
        std::vector<QPointF> medians;
        for (const RecordedSeries& series : curve) {
            const auto size = static_cast<double>(series.inputs.size.value_or(0));
            const auto time = [&](double percent) {
                return durationText(percentile(series.totals, percent), scale);
            };
            tips.emplace_back(medians.emplace_back(size, median(series.totals).count),
                              QObject::tr("%1\nMedian %2, p10 %3, p90 %4")
                                  .arg(toQString(series.inputs.types), time(50), time(10), time(90)));
            if (series.label == shown) {
                plot.rule = {Qt::Vertical, size, QObject::tr("the size on this page")};
            }
        }
        const QColor color = seriesColor(number++);
        plot.series.push_back({QString(), color, XySeries::Style::Line, medians});
        plot.series.push_back({QString(), color, XySeries::Style::Points, medians});
    }
    plot.describe = [tips](QPointF place) {
        const auto nearest = std::ranges::min_element(tips, {}, [&](const auto& tip) {
            return std::pair(std::abs(tip.first.x() - place.x()), std::abs(tip.first.y() - place.y()));
        });
        return nearest != tips.end() ? nearest->second : QString();
    };
    return plot;
}

}  // namespace etscope
