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
    constexpr double kLeft = 90;
    constexpr double kTop = 10;
    constexpr double kBottom = 150;
    const std::span<const Ticks> totals = workload.totals;
    const double slowest = std::max(fractional(std::ranges::max(totals)).count, 1.0);
    const auto heightOf = [&](double ticks) { return kBottom - ticks / slowest * (kBottom - kTop); };

    std::string content;
    for (const double mark : linearMarks({0, slowest}, slowest / 5)) {
        content += fmt::format(
            R"svg(<path d="M{0} {1:.1f}H{2}" stroke="var(--rule)"/><text x="{3}" y="{4:.1f}" text-anchor="end">{5}</text>)svg"
            "\n",
            kLeft, heightOf(mark), kChartWidth, kLeft - 8, heightOf(mark) + 4, formatDuration({mark}, scale));
    }
    const std::size_t marks = std::min(totals.size(), kMostMarks);
    std::string runs;
    for (std::size_t i = 0; i < marks; ++i) {
        const std::size_t first = i * totals.size() / marks;
        const auto [least, most] =
            std::ranges::minmax(totals.subspan(first, (i + 1) * totals.size() / marks - first));
        runs += fmt::format(
            "M{:.1f} {:.1f}V{:.1f}",
            kLeft + (static_cast<double>(i) + 0.5) * (kChartWidth - kLeft) / static_cast<double>(marks),
            heightOf(fractional(least).count), heightOf(fractional(most).count));
    }
    content += fmt::format(
        R"svg(<path d="M{0} {1:.1f}H{2}" stroke="var(--muted)" stroke-dasharray="4 4"/>
<path d="{3}" stroke="var(--plain)" stroke-width="{4}" stroke-linecap="round"/>
<text x="{0}" y="{5}">run 1</text><text x="{6}" y="{5}" text-anchor="middle">dashed: the median</text>
<text x="{2}" y="{5}" text-anchor="end">run {7}</text>
)svg",
        kLeft, heightOf(median(totals).count), kChartWidth, runs, marks < 100 ? 7 : 3, kBottom + 18,
        (kLeft + kChartWidth) / 2, formatCount(std::ssize(totals)));
    return svgElement("The time of each run", kBottom + 24, content);
}

}  // namespace etscope
