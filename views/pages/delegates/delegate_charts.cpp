#include "views/pages/delegates/delegate_charts.h"

#include <algorithm>
#include <span>

#include "model/base/text/format.h"
#include "views/charts/time_parts.h"
#include "views/state/window_state.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

std::int64_t nodesOf(const Catalog& catalog, const StripStep& step) {
    const auto listed = catalog.instructions.find({catalog.operators[step.op].method, step.instruction});
    return listed == catalog.instructions.end() ? 1
                                                : std::max<std::int64_t>(listed->second.nodes.value_or(1), 1);
}

Segment stripSegment(const StripStep& step, FractionalTicks whole, const WindowState& windowState) {
    const Catalog& catalog = windowState.catalog();
    const OperatorInfo& op = catalog.operators[step.op];
    const std::string& module = catalog.modules[op.module].path;
    const bool isKernel = op.kind == OperatorKind::Kernel;
    const QString number = QString("#%1").arg(step.instruction.value());
    const QString name = isKernel ? toQString(op.op) : partTitle(op.kind, op.backend) + " " + number;

    Segment segment{.value = static_cast<double>(nodesOf(catalog, step)),
                    .fill = {operatorColor(op.kind, op.backend)},
                    .labels = {name, isKernel ? toQString(shortOperatorTitle(op.op)) : number},
                    .subject = Subject{.method = windowState.filter().method.value_or(""),
                                       .op = step.op,
                                       .instruction = step.instruction,
                                       .module = module}};
    QStringList lines{name};
    if (whole.count > 0) {
        segment.value = step.mean.count;
        segment.labels.prepend(name + " · " + durationText(step.mean, windowState.timeScale()));
        lines += durationAndShare(step.mean, whole, windowState.timeScale());
    }
    lines += (isKernel ? QObject::tr("Instruction %1, on the CPU")
                       : QObject::tr("Instruction %1, a delegate call"))
                 .arg(step.instruction.value());
    lines += toQString(module);
    segment.toolTip = lines.join('\n').trimmed();
    return segment;
}

/// How many kernels from `first` on are together thinner than a pixel. None in a strip of usual length.
std::size_t kernelsDrawnAsOne(const Catalog& catalog, const std::vector<StripStep>& steps,
                              std::vector<StripStep>::const_iterator first, FractionalTicks whole) {
    constexpr std::size_t kMostSegments = 2000;
    double share = 0;
    const auto end = std::find_if(first, steps.end(), [&](const StripStep& step) {
        share += whole.count > 0 ? step.mean.count / whole.count : 1 / static_cast<double>(steps.size());
        return steps.size() <= kMostSegments || share * kMostSegments > 1 ||
               catalog.operators[step.op].kind != OperatorKind::Kernel;
    });
    return end - first;
}

Segment segmentOfKernels(std::span<const StripStep> steps, FractionalTicks whole,
                         const WindowState& windowState) {
    Subject subject{.method = windowState.filter().method.value_or("")};
    FractionalTicks time;
    for (const StripStep& step : steps) {
        subject.operators.push_back(step.op);
        time.count += step.mean.count;
    }
    std::ranges::sort(subject.operators);
    Segment segment{.value = whole.count > 0 ? time.count : static_cast<double>(steps.size())};
    segment.fill = {operatorColor(OperatorKind::Kernel, "")};
    segment.toolTip = QObject::tr("%1 CPU kernels, from instruction %2 to %3")
                          .arg(steps.size())
                          .arg(steps.front().instruction.value())
                          .arg(steps.back().instruction.value());
    if (whole.count > 0) {
        segment.toolTip += '\n' + durationAndShare(time, whole, windowState.timeScale());
    }
    segment.subject = std::move(subject);
    return segment;
}

}  // namespace

bool isTimed(const std::vector<StripStep>& steps) {
    return std::ranges::any_of(steps, [](const StripStep& step) { return step.mean.count > 0; });
}

void showStrip(SegmentChart& chart, const std::vector<StripStep>& steps, FractionalTicks run,
               const WindowState& windowState) {
    const FractionalTicks whole = isTimed(steps) ? run : FractionalTicks{};
    SegmentBar bar;
    Legend legend;
    for (auto step = steps.begin(); step != steps.end();) {
        const OperatorInfo& op = windowState.catalog().operators[step->op];
        // With times, the chart of backends beside it has the same legend.
        if (whole.count == 0) {
            addOnce(legend, {partTitle(op.kind, op.backend), {operatorColor(op.kind, op.backend)}});
        }
        const std::span together(step, kernelsDrawnAsOne(windowState.catalog(), steps, step, whole));
        bar.segments.push_back(together.size() > 1 ? segmentOfKernels(together, whole, windowState)
                                                   : stripSegment(*step, whole, windowState));
        step += std::max<std::ptrdiff_t>(std::ssize(together), 1);
    }
    chart.setBars({std::move(bar)}, std::move(legend));
}

void showReach(SegmentChart& chart, const DelegateReach& reach, const TimeScale& scale) {
    const QColor base = chart.palette().base().color();
    showAsShares(chart,
                 {{QObject::tr("In a module"),
                   reach.inModules,
                   {neutralColor()},
                   QObject::tr("Operators that belong to one module of your model.")},
                  {QObject::tr("Shared"),
                   reach.shared,
                   {blend(neutralColor(), base, 0.5)},
                   QObject::tr("Work for several modules at once, whose times cannot be told apart.")},
                  {QObject::tr("Inserted operators"),
                   reach.inserted,
                   {blend(neutralColor(), base, 0.3), true},
                   QObject::tr("Layout changes and copies that the backend added itself.")},
                  {QObject::tr("No module"),
                   reach.unattributed,
                   {blend(overheadColor(), base, 0.5)},
                   QObject::tr("Operators whose module the open files do not reveal.")},
                  {QObject::tr("Between operators"),
                   reach.betweenOperators,
                   {overheadColor()},
                   QObject::tr("Time inside the calls but in no timed operator: preparing the call, waiting, "
                               "and writing the profile.")}},
                 scale);
}

void showPhases(SegmentChart& chart, const Table& phases, const Row& call, const QColor& backend) {
    const QColor base = chart.palette().base().color();
    std::vector<NamedTime> times;
    for (const auto& [name, color] : {std::pair{"accelerator", backend},
                                      {"copies", blend(backend, base, 0.45)},
                                      {"setup", blend(backend, base, 0.75)},
                                      {"rest", overheadColor()}}) {
        const Column& column = phases.columns[phases.columnIndex(name)];
        times.push_back({toQString(column.title),
                         {numberIn(phases.cell(call, name)).value_or(0)},
                         {color},
                         toQString(column.help)});
    }
    showAsShares(chart, times, phases.scale);
}

}  // namespace etscope
