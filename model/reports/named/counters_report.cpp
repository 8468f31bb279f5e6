#include <map>
#include <utility>

#include "model/base/module_path.h"
#include "model/queries/time/site_totals.h"
#include "model/queries/time/workload.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

void addCounterRows(const Profile& profile, const RunGroup& group, const Filter& filter, Table& table,
                    const Progress& progress) {
    const std::vector<SiteTotal> counters = siteTotals(profile, group, SiteRole::Counter, progress);
    std::map<std::pair<InstructionId, CounterUnit>, double> callSums;
    for (const SiteTotal& counter : counters) {
        callSums[{counter.instruction, counter.site->counterUnit}] +=
            counter.site->perOperator ? counter.sum : 0;
    }
    for (const SiteTotal& counter : counters) {
        const SiteInfo& site = *counter.site;
        const auto module =
            site.module ? std::optional(profile.catalog().modules[*site.module].path) : std::nullopt;
        if (filter.backend.value_or(site.backend) != site.backend ||
            (filter.module && !moduleContains(*filter.module, module.value_or("")))) {
            continue;
        }
        const double whole = callSums[{counter.instruction, site.counterUnit}];
        const auto share = site.perOperator && whole > 0 ? std::optional(counter.sum / whole) : std::nullopt;
        table.rows.push_back({cells(group.label, site.instruction, site.backend, site.event, site.counterUnit,
                                    counter.sum / static_cast<double>(counter.count), share,
                                    site.perOperator ? site.label : "", module),
                              {.method = group.label, .instruction = site.instruction, .module = module}});
    }
}

Table countersTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        column::instruction(),
        column::backend(),
        {"name", ColumnKind::Text, "Counter",
         "The backend's name for it. Counters can overlap, and are not included in any total of time."},
        {"unit", ColumnKind::Text, "Unit", "Cycles of the accelerator, microseconds, bytes or a count."},
        {"mean", ColumnKind::Real, "Mean", "The mean of its values, in its own unit."},
        {"share_of_call", ColumnKind::Share, "Share of call",
         "An operator's share of the counts of all operators in the same delegate call."},
        column::op(),
        column::module(),
    }};
    for (const RunGroup& group : groupRuns(profile, filter)) {
        addCounterRows(profile, group, filter, table, progress);
    }
    table.sortDescending("share_of_call");
    return table;
}

}  // namespace

Report countersReport() {
    return {"counters", "a backend's own counter, such as accelerator cycles", countersTable};
}

}  // namespace etscope
