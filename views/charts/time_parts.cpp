#include "views/charts/time_parts.h"

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {

QString partTitle(OperatorKind kind, std::string_view backendId) {
    if (kind == OperatorKind::Kernel) {
        return QObject::tr("CPU kernels");
    }
    if (kind == OperatorKind::Overhead) {
        return QObject::tr("Overhead");
    }
    return backendId.empty() ? QObject::tr("Delegate") : toQString(backendTitle(backendId));
}

std::vector<NamedTime> namedParts(const std::vector<TimePart>& parts) {
    std::vector<NamedTime> times;
    times.reserve(parts.size());
    for (const TimePart& part : parts) {
        if (part.isWholeRun) {
            times.push_back({QObject::tr("Not broken down"),
                             part.mean,
                             {overheadColor()},
                             QObject::tr("The ETDump timed only whole runs, and not their operators.")});
            continue;
        }
        if (!part.computeUnit.empty()) {
            // Shades of the backend's colour, in the order of the parts.
            const double fade = 0.25 * static_cast<double>(times.size() % 3);
            times.push_back(
                {QObject::tr("%1 (estimated)").arg(toQString(printable(part.computeUnit))),
                 part.mean,
                 {blend(backendColor(part.backend), overheadColor(), fade), true},
                 QObject::tr("Estimated by %1, not measured.").arg(partTitle(part.kind, part.backend))});
            continue;
        }
        const QString help = part.kind == OperatorKind::Overhead
                                 ? QObject::tr(
                                       "Time outside all operators: the runtime stepping from one to the "
                                       "next, and the profiling itself.")
                                 : QString();
        times.push_back(
            {partTitle(part.kind, part.backend), part.mean, {operatorColor(part.kind, part.backend)}, help});
    }
    return times;
}

void showAsShares(SegmentChart& chart, const std::vector<NamedTime>& times, const TimeScale& scale) {
    FractionalTicks whole;
    for (const NamedTime& part : times) {
        whole.count += part.time.count;
    }
    SegmentBar bar;
    Legend legend;
    for (const NamedTime& part : times) {
        if (part.time.count > 0) {
            const QString share = toQString(formatShare(part.time.count / whole.count));
            const QString figures = part.name + " " + durationAndShare(part.time, whole, scale);
            bar.segments.push_back({.value = part.time.count,
                                    .fill = part.fill,
                                    .labels = {part.name + " " + share, share},
                                    .toolTip = (figures + "\n" + part.help).trimmed()});
            legend.push_back({figures, part.fill});
        }
    }
    chart.setBars({std::move(bar)}, std::move(legend));
}

}  // namespace etscope
