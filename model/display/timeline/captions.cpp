#include "model/display/timeline/captions.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/display/charts/axis_marks.h"

namespace etscope {
namespace {

/// Beyond this many steps from the start, three digits no longer tell marks apart.
constexpr double kMostAbsoluteSteps = 100;

void addLine(std::string& text, std::string_view name, std::string_view value) {
    if (!value.empty()) {
        text += name.empty() ? fmt::format("\n{}", value) : fmt::format("\n{}: {}", name, value);
    }
}

void addOperatorLines(std::string& text, const Catalog& catalog, const OperatorInfo& op) {
    const std::string& path = catalog.modules[op.module].path;
    const char* caveat = op.attribution == Attribution::Inferred ? " (inferred)"
                         : op.attribution == Attribution::Shared ? " (shared by modules within it)"
                                                                 : "";
    addLine(text, "Module", path.empty() ? "" : path + caveat);
    addLine(text, "Shapes", op.shapes);
    addLine(text, "Source", op.source);
    // A call's note is about its row, which leaves out the operators inside, and not about the whole call.
    addLine(text, "", op.kind == OperatorKind::Delegate ? "" : op.note);
    addLine(text, "", op.inserted ? "The backend added this operator itself." : "");
    addLine(text, "", op.estimated ? "Its length is the backend's estimate." : "");
}

std::string_view placementCaveat(Placement placement) {
    if (placement == Placement::Invented) {
        return "Its start time was not measured: the backend reports only durations, and lays its operators "
               "end to end.";
    }
    return placement == Placement::OwnClock ? "It was timed on the accelerator's own clock, so its position "
                                              "within the call is approximate."
                                            : "";
}

std::string describeSlice(const Scene& scene, SliceRef slice, const TimeScale& scale) {
    const Timeline& timeline = scene.timeline();
    const Block& block = timeline.blockOf(slice);
    const FractionalTicks length = fractional(timeline.span(slice).length);
    const SiteInfo* site = timeline.siteOf(slice);
    if (site == nullptr) {
        return fmt::format("{}\n{}\nBlock {}, at {}", scene.titleOf(block), formatDuration(length, scale),
                           block.id.value(), formatDuration(fractional(timeline.span(slice).start), scale));
    }
    const double whole = fractional(timeline.span(sliceOf(block.id)).length).count;
    std::string text =
        fmt::format("{}\n{}, {} {}", site->label, formatDuration(length, scale),
                    whole > 0 ? formatShare(length.count / whole) + " of" : "in", scene.titleOf(block));
    if (site->instruction) {
        const std::string backend = site->backend.empty() ? "" : ", on " + backendTitle(site->backend);
        addLine(text, "", fmt::format("Instruction {}{}", site->instruction->value(), backend));
    }
    if (const std::optional<OperatorId> op = timeline.subjectOf(slice).op) {
        addOperatorLines(text, timeline.catalog(), timeline.catalog().operators[*op]);
    }
    addLine(text, "",
            site->role == SiteRole::Phase
                ? "This is a phase of the call. It overlaps other events, so it is not added to any total."
                : "");
    addLine(text, "", placementCaveat(site->placement));
    return text;
}

}  // namespace

Ruler rulerFor(Viewport view, int most, const TimeScale& scale) {
    // Marks are round in the unit shown, which a clock rate sets apart from round ticks.
    const double unitsPerTick = scale.inDisplayUnit({1});
    const double step = roundStep(std::max(view.length() / most, 1.0) * unitsPerTick);
    const std::vector<double> marks =
        linearMarks({view.from * unitsPerTick, view.to * unitsPerTick}, step * 0.99);
    const bool relative = !marks.empty() && marks.back() / step > kMostAbsoluteSteps;

    Ruler ruler;
    if (relative) {
        const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step * 1.01))));
        const std::string_view unit = nameOf(scale.displayUnit());
        ruler.origin = fmt::format("{:.{}f} {}", marks.front(), decimals, unit == "us" ? "µs" : unit);
    }
    for (const double mark : marks) {
        const double steps = std::round((mark - (relative ? marks.front() : 0)) / step);
        const std::string time = steps == 0 ? "0" : formatDuration({steps * step / unitsPerTick}, scale);
        ruler.marks.push_back({mark / unitsPerTick, relative ? "+" + time : time});
    }
    return ruler;
}

std::string describeHit(const Scene& scene, const Hit& hit, const TimeScale& scale) {
    if (hit.band) {
        const ModuleInfo& module = scene.timeline().catalog().modules[hit.band->module];
        return module.path + "\n" + module.className;
    }
    return hit.slice ? describeSlice(scene, *hit.slice, scale) : std::string();
}

}  // namespace etscope
