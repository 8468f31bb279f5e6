#include "model/queries/compare/caveats.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/compare/rank_test.h"
#include "model/queries/compare/recorded_sides.h"
#include "model/queries/compare/verdict.h"

namespace etscope {
namespace {

/// How much slower the second half of the runs is than the first, when that would count as a change.
std::optional<double> driftOf(const ComparedMethod& side) {
    const std::span<const Ticks> totals = side.workload->totals;
    const std::span<const Ticks> early = totals.first(totals.size() / 2);
    const std::span<const Ticks> late = totals.last(totals.size() / 2);
    if (early.size() < kMinimumRuns || side.medianOf(early).count <= 0) {
        return std::nullopt;
    }
    const double drift = side.medianOf(late).count / side.medianOf(early).count - 1;
    const bool real = rankTest(side.samplesOf(early), side.samplesOf(late)) <= kSignificanceLevel;
    return real && std::abs(drift) > kMinimumMethodChange ? std::optional(drift) : std::nullopt;
}

bool namesModules(const ComparedMethod& side) {
    return std::ranges::any_of(side.workload->operators, [&](const OperatorTimes& times) {
        const OperatorInfo& op = side.catalog->operators[times.op];
        return side.catalog->modules[op.module].parent || !op.sharers.empty();
    });
}

class CaveatList {
public:
    void addPair(const MethodPair& pair) {
        if (!pair.complete()) {
            warn("unpaired-method",
                 fmt::format("{} ran only in the {} build, so there is nothing to compare it with.",
                             pair.label, pair.base.workload ? "base" : "new"));
            return;
        }
        if (pair.base.workload->method == kUnknownMethod || pair.next.workload->method == kUnknownMethod) {
            warn("unnamed-method",
                 fmt::format("In at least one build, no .pte or ETRecord says which method the runs of {} "
                             "belong to, so it is only assumed that both builds ran the same method.",
                             pair.label));
        }
        if (!pair.change()) {
            warn("no-time",
                 fmt::format("{} took no measurable time in one build, so its change cannot be computed.",
                             pair.label));
        }
        addSide(pair, pair.base, pair.next, "base");
        addSide(pair, pair.next, pair.base, "new");
    }

    std::vector<Diagnostic> finish() { return std::move(caveats_); }

private:
    void addSide(const MethodPair& pair, const ComparedMethod& side, const ComparedMethod& other,
                 std::string_view name) {
        if (side.workload->runs.size() < kMinimumRuns) {
            warn("too-few-runs",
                 fmt::format("{} has {} in the {} build, too few to tell a change from noise.", pair.label,
                             formatCount(std::ssize(side.workload->runs), "run"), name),
                 "Record 20 or more.");
        }
        if (side.noise) {
            warn("noisy-runs",
                 fmt::format("Something else ran on the device while the {} build was recorded, so the "
                             "comparison cannot tell whether {} changed.",
                             name, pair.label),
                 "Record again while the device is idle.");
        } else if (const std::optional<double> drift = driftOf(side)) {
            warn("drift",
                 fmt::format("In the {} build, the time of {} drifts by {} from the first half of its runs "
                             "to the second, so a change of that size means little.",
                             name, pair.label, formatChange(*drift)),
                 "Warm up for longer, or let the device cool.");
        }
        if (!namesModules(side) && namesModules(other)) {
            warn("no-modules",
                 fmt::format("In the {} build, the modules of {} are not known, so only the method's total "
                             "time can be compared reliably.",
                             name, pair.label),
                 "Add that build's ETRecord and .pte.");
        }
    }

    void warn(std::string code, std::string cause, std::string advice = {}) {
        caveats_.push_back({Severity::Warning, std::move(code), std::move(cause), {std::move(advice)}});
    }

    std::vector<Diagnostic> caveats_;
};

}  // namespace

std::vector<Diagnostic> caveatsOf(const Comparison& comparison) {
    CaveatList list;
    for (const MethodPair& pair : comparison.methods) {
        list.addPair(pair);
    }
    std::vector<Diagnostic> caveats = recordingDifferences(comparison.methods);
    std::ranges::move(list.finish(), std::back_inserter(caveats));
    return caveats;
}

}  // namespace etscope
