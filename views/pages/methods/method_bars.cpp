#include "views/pages/methods/method_bars.h"

#include <QGuiApplication>

#include "views/charts/time_parts.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

SegmentBar timeBar(const QString& name, const LegendEntry& kind, FractionalTicks time, const Subject& subject,
                   const TimeScale& scale) {
    const QString figure = durationText(time, scale);
    return {
        name,
        figure,
        {{time.count, kind.fill, {}, toQString(subject.method) + "\n" + kind.text + ": " + figure, subject}}};
}

}  // namespace

void showLatencies(SegmentChart& chart, const MethodComparison& comparison) {
    const LegendEntry steady{QObject::tr("Steady state (the median after the first run)"), {neutralColor()}};
    const LegendEntry first{QObject::tr("First run"),
                            {blend(neutralColor(), QGuiApplication::palette().base().color(), 0.55)}};
    const LegendEntry loading{QObject::tr("Loading"), {overheadColor()}};
    const TimeScale& scale = comparison.table.scale;
    std::vector<SegmentBar> bars;
    Legend legend{steady, first};
    for (const MethodFigures& method : comparison.methods) {
        const QString name = toQString(method.label);
        if (method.steady) {
            bars.push_back(timeBar(name, steady, *method.steady, {.method = method.label}, scale));
        }
        if (method.first) {
            bars.push_back(timeBar(method.steady ? QString() : name, first, fractional(*method.first),
                                   {.method = method.label, .block = method.firstRun}, scale));
        }
        if (method.loading) {
            bars.push_back(timeBar(method.first ? QString() : name, loading, fractional(*method.loading),
                                   {.method = method.label}, scale));
            addOnce(legend, loading);
        }
    }
    chart.setBars(std::move(bars), std::move(legend));
}

void showTraceShares(SegmentChart& chart, const MethodComparison& comparison) {
    const TimeScale& scale = comparison.table.scale;
    std::vector<SegmentBar> bars;
    Legend legend;
    for (const MethodFigures& method : comparison.methods) {
        if (!method.first) {
            continue;
        }
        SegmentBar& bar = bars.emplace_back(
            SegmentBar{toQString(method.label),
                       durationAndShare(fractional(method.total), fractional(comparison.running), scale)});
        for (const NamedTime& part : namedParts(method.parts)) {
            const FractionalTicks time{part.time.count * static_cast<double>(method.runs)};
            bar.segments.push_back(
                {time.count,
                 part.fill,
                 {},
                 bar.name + "\n" + part.name + ": " + durationAndShare(time, fractional(method.total), scale),
                 Subject{.method = method.label}});
            addOnce(legend, {part.name, part.fill});
        }
    }
    chart.setBars(std::move(bars), std::move(legend));
}

}  // namespace etscope
