#include "model/exports/html/svg_charts.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/display/charts/axis_marks.h"
#include "model/exports/html/html_parts.h"
#include "model/queries/time/backend_times.h"

namespace etscope {
namespace {

constexpr double kChartWidth = 900;
constexpr double kPlotLeft = 90;
constexpr double kPlotTop = 10;
constexpr double kPlotBottom = 150;

std::string svgElement(std::string_view label, double height, std::string_view content) {
    return fmt::format("<svg role=img aria-label=\"{}\" viewBox=\"0 0 {} {}\">\n{}</svg>\n", label,
                       kChartWidth, height, content);
}

std::string partTitle(const TimePart& part) {
    if (part.kind != OperatorKind::Delegate) {
        return part.kind == OperatorKind::Kernel ? "CPU kernels" : "Overhead";
    }
    if (!part.computeUnit.empty()) {
        return fmt::format("{} on the {}, estimated", backendTitle(part.backend), part.computeUnit);
    }
    return part.backend.empty() ? "Delegates" : backendTitle(part.backend);
}

double heightInPlot(double ticks, double slowest) {
    return kPlotBottom - ticks / slowest * (kPlotBottom - kPlotTop);
}

std::string timeRules(double slowest, const TimeScale& scale) {
    std::string rules;
    for (const double mark : linearMarks({0, slowest}, slowest / 5)) {
        const double height = heightInPlot(mark, slowest);
        rules += fmt::format(
            R"svg(<path d="M{0} {1:.1f}H{2}" stroke="var(--rule)"/><text x="{3}" y="{4:.1f}" text-anchor="end">{5}</text>)svg"
            "\n",
            kPlotLeft, height, kChartWidth, kPlotLeft - 8, height + 4, formatDuration({mark}, scale));
    }
    return rules;
}

}  // namespace

std::string svgTimeSplit(const Profile& profile, const Workload& workload) {
    constexpr std::size_t kMostParts = 16;
    constexpr double kHeight = 26;
    std::vector<TimePart> parts = timeByComputeUnit(profile.catalog(), workload);
    parts.resize(std::min(parts.size(), kMostParts));
    std::string bars;
    std::string legend;
    double left = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const TimePart& part = parts[i];
        const double share = workload.share(part.mean).value_or(0);
        const std::string color = part.kind == OperatorKind::Delegate ? fmt::format("backend{}", i % 3)
                                                                      : std::string(nameOf(part.kind));
        const std::string text =
            htmlText(fmt::format("{} {} ({})", partTitle(part),
                                 formatDuration(part.mean, profile.timeScale()), formatShare(share)));
        bars += fmt::format(
            R"svg(<rect x="{:.1f}" width="{:.1f}" height="{}" fill="var(--{})"><title>{}</title></rect>)svg"
            "\n",
            left, share * kChartWidth, kHeight, color, text);
        legend += fmt::format(R"svg(<span><i class=key style="background:var(--{})"></i>{}</span> )svg",
                              color, text);
        left += share * kChartWidth;
    }
    return svgElement("Parts of the mean run", kHeight, bars) + "<p class=legend>" + legend + "</p>\n";
}

std::string svgRunTimes(const Workload& workload, const TimeScale& scale) {
    constexpr std::size_t kMostMarks = 200;
    const std::span<const Ticks> totals = workload.totals;
    const double slowest = std::max(fractional(std::ranges::max(totals)).count, 1.0);
    const auto heightOf = [&](double ticks) { return heightInPlot(ticks, slowest); };

    std::string content = timeRules(slowest, scale);
    const std::size_t marks = std::min(totals.size(), kMostMarks);
    std::string runs;
    for (std::size_t i = 0; i < marks; ++i) {
        const std::size_t first = i * totals.size() / marks;
        const auto [least, most] =
            std::ranges::minmax(totals.subspan(first, (i + 1) * totals.size() / marks - first));
        runs += fmt::format("M{:.1f} {:.1f}V{:.1f}",
                            kPlotLeft + (static_cast<double>(i) + 0.5) * (kChartWidth - kPlotLeft) /
                                            static_cast<double>(marks),
                            heightOf(fractional(least).count), heightOf(fractional(most).count));
    }
    content += fmt::format(
        R"svg(<path d="M{0} {1:.1f}H{2}" stroke="var(--muted)" stroke-dasharray="4 4"/>
<path d="{3}" stroke="var(--plain)" stroke-width="{4}" stroke-linecap="round"/>
<text x="{0}" y="{5}">run 1</text><text x="{6}" y="{5}" text-anchor="middle">dashed: the median</text>
<text x="{2}" y="{5}" text-anchor="end">run {7}</text>
)svg",
        kPlotLeft, heightOf(median(totals).count), kChartWidth, runs, marks < 100 ? 7 : 3, kPlotBottom + 18,
        (kPlotLeft + kChartWidth) / 2, formatCount(std::ssize(totals)));
    return svgElement("The time of each run", kPlotBottom + 24, content);
}

std::string svgSizeCurve(const SizeCurve& curve, const TimeScale& scale) {
    const auto largest = static_cast<double>(std::max<std::int64_t>(curve.back().inputs.size.value_or(0), 1));
    const auto placeOf = [&](double size) {
        return kPlotLeft + size / largest * (kChartWidth - kPlotLeft - 30);
    };
    double slowest = 1;
    for (const RecordedSeries& series : curve) {
        slowest = std::max(slowest, percentile(series.totals, 90).count);
    }
    std::string content = timeRules(slowest, scale);
    for (const double mark : linearMarks({0, largest}, std::max(largest / 10, 1.0))) {
        content += fmt::format("<text x=\"{:.1f}\" y=\"{}\" text-anchor=\"middle\">{:.0f}</text>\n",
                               placeOf(mark), kPlotBottom + 18, mark);
    }
    std::string line;
    for (const RecordedSeries& series : curve) {
        const double place = placeOf(static_cast<double>(series.inputs.size.value_or(0)));
        const auto height = [&](double percent) {
            return heightInPlot(percentile(series.totals, percent).count, slowest);
        };
        line += fmt::format("{:.1f},{:.1f} ", place, height(50));
        content += fmt::format(
            R"svg(<path d="M{0:.1f} {1:.1f}V{2:.1f}" stroke="var(--muted)"/><circle cx="{0:.1f}" cy="{3:.1f}" r="4" fill="var(--plain)"><title>{4}: {5}</title></circle>)svg"
            "\n",
            place, height(10), height(90), height(50), htmlText(series.inputs.types),
            formatDuration(median(series.totals), scale));
    }
    content += fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"var(--plain)\"/>\n", line);
    return svgElement("Median run time at each input size", kPlotBottom + 24, content);
}

}  // namespace etscope
