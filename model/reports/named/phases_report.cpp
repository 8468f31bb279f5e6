#include <map>
#include <string_view>

#include "model/queries/time/site_totals.h"
#include "model/queries/time/workload.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

/// Sums over all runs.
struct CallPhases {
    std::string_view backend;
    std::optional<double> call;
    std::map<PhaseKind, double> byKind;

    std::optional<double> of(PhaseKind kind) const {
        const auto found = byKind.find(kind);
        return found == byKind.end() ? std::nullopt : std::optional(found->second);
    }

    /// Absent when the phases exceed the call, and so cannot be parts of it.
    std::optional<double> rest() const {
        double left = call.value_or(-1);
        for (const auto& [kind, sum] : byKind) {
            left -= sum;
        }
        return left >= 0 ? std::optional(left) : std::nullopt;
    }
};

std::map<InstructionId, CallPhases> phasesByCall(const Profile& profile, const RunGroup& group,
                                                 const Progress& progress) {
    std::map<InstructionId, CallPhases> calls;
    for (const SiteTotal& phase : siteTotals(profile, group, SiteRole::Phase, progress)) {
        if (phase.site->phaseKind != PhaseKind::Enclosing) {
            CallPhases& call = calls[phase.instruction];
            call.backend = phase.site->backend;
            call.byKind[phase.site->phaseKind] += phase.sum;
        }
    }
    if (calls.empty()) {
        return calls;
    }
    for (const SiteTotal& whole : siteTotals(profile, group, SiteRole::DelegateCall, progress)) {
        if (const auto call = calls.find(whole.instruction); call != calls.end()) {
            call->second.call = whole.sum;
        }
    }
    return calls;
}

Table phasesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        column::instruction(),
        column::backend(),
        column::perRun(),
        {"accelerator", ColumnKind::Time, "Accelerator",
         "From handing the work to the NPU or GPU until it is done."},
        {"copies", ColumnKind::Time, "Copies",
         "Moving inputs and outputs to and from the accelerator's memory."},
        {"setup", ColumnKind::Time, "Set-up", "Reading the delegate's compiled data, or resizing tensors."},
        {"rest", ColumnKind::Time, "Rest", "The part of the call that is in none of these phases."},
        {"accelerator_share", ColumnKind::Share, "On accelerator", "The accelerator's fraction of the call."},
    }};
    for (const RunGroup& group : groupRuns(profile, filter)) {
        const auto perRun = [&](std::optional<double> sum) {
            return sum ? std::optional(FractionalTicks{*sum / static_cast<double>(group.runs.size())})
                       : std::nullopt;
        };
        for (const auto& [instruction, phases] : phasesByCall(profile, group, progress)) {
            if (filter.backend && *filter.backend != phases.backend) {
                continue;
            }
            const std::optional<double> accelerator = phases.of(PhaseKind::Accelerator);
            const double whole = phases.rest() ? phases.call.value_or(0) : 0;
            table.rows.push_back(
                {cells(group.label, instruction, phases.backend, perRun(phases.call), perRun(accelerator),
                       perRun(phases.of(PhaseKind::Copy)), perRun(phases.of(PhaseKind::Setup)),
                       perRun(phases.rest()),
                       accelerator && whole > 0 ? std::optional(*accelerator / whole) : std::nullopt),
                 {.method = group.label, .instruction = instruction}});
        }
    }
    return table;
}

}  // namespace

Report phasesReport() {
    return {"phases", "a delegate call whose backend times its stages", phasesTable};
}

}  // namespace etscope
