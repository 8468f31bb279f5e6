#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/advice/advice.h"
#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

std::string kernelInstructions(const Catalog& catalog, const Advice& advice) {
    std::set<std::int32_t> instructions;
    for (const OperatorId id : advice.operators) {
        if (const OperatorInfo& op = catalog.operators[id];
            op.kind == OperatorKind::Kernel && op.instruction) {
            instructions.insert(op.instruction->value());
        }
    }
    return fmt::to_string(fmt::join(instructions, " "));
}

/// Advice is shown whole or not at all. What concerns no operator concerns them all.
bool concerns(const Catalog& catalog, const Advice& advice, const Filter& filter) {
    return advice.operators.empty() || std::ranges::any_of(advice.operators, [&](OperatorId op) {
               return passes(catalog, catalog.operators[op], filter);
           });
}

Table adviceTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"code", ColumnKind::Text, "Code", "The kind of problem."},
        {"title", ColumnKind::Text, "Advice", "The cause, in a sentence."},
        {"per_run", ColumnKind::Time, "At stake",
         "The mean time of the operators concerned: the most that fixing them can save."},
        column::share(),
        column::detail({"instructions", ColumnKind::Text, "Instructions",
                        "The instruction numbers of the CPU kernels concerned."}),
        column::detail(
            {"modules", ColumnKind::Text, "Modules", "The modules concerned, the costliest first."}),
        column::detail(column::source()),
        column::detail({"evidence", ColumnKind::Text, "Evidence", "What in the profile shows the problem."}),
        column::detail(
            {"remedy", ColumnKind::Text, "Remedy",
             "What to change. Any Python code that makes the change follows after an empty line."}),
        column::median(),
        column::detail({"cause", ColumnKind::Text, "Cause",
                        "An id for the problem, which stays the same in another build that has it."}),
    }};
    for (const auto& workload : measure(profile, filter, progress)) {
        if (!isListed(profile, *workload, filter)) {
            continue;
        }
        for (const Advice& advice : adviceFor(profile, *workload, progress)) {
            if (!concerns(profile.catalog(), advice, filter)) {
                continue;
            }
            const auto mean = advice.stake ? std::optional(advice.stake->mean) : std::nullopt;
            table.rows.push_back(
                {cells(workload->label, advice.code, advice.title, mean,
                       mean ? workload->share(*mean) : std::nullopt,
                       kernelInstructions(profile.catalog(), advice),
                       fmt::to_string(fmt::join(advice.modules, " ")), advice.source, advice.evidence,
                       advice.changeText(profile.wording()) + (advice.python.empty() ? "" : "\n\n") +
                           advice.python,
                       advice.stake ? std::optional(advice.stake->median) : std::nullopt, advice.cause),
                 advice.subject});
        }
    }
    table.sortDescending("per_run");
    return table;
}

}  // namespace

Report adviceReport() {
    return {"advice", "a cause of lost time or space, with what to change", adviceTable};
}

}  // namespace etscope
