#include <map>

#include "model/queries/time/time_series.h"
#include "model/queries/time/workload.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

struct CallTimes {
    /// Null when nothing but the dump tells of the call.
    const InstructionInfo* listed = nullptr;
    /// The call's own row, or one inside it when the call itself was not timed.
    std::optional<OperatorId> op;
    TimeSeries total;
    std::optional<FractionalTicks> inner;
};

std::map<InstructionId, CallTimes> callTimes(const Catalog& catalog, const Workload& workload) {
    std::map<InstructionId, CallTimes> calls;
    const auto callAt = [&](InstructionId id) -> CallTimes& {
        return calls.try_emplace(id, CallTimes{.total = TimeSeries(workload.runs.size())}).first->second;
    };
    for (const auto& [key, instruction] : catalog.instructions) {
        if (key.first == workload.method &&
            catalog.operators[instruction.op].kind == OperatorKind::Delegate) {
            callAt(key.second).listed = &instruction;
            callAt(key.second).op = instruction.op;
        }
    }
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        if (op.kind != OperatorKind::Delegate && op.kind != OperatorKind::DelegateOp) {
            continue;
        }
        CallTimes& call = callAt(*op.instruction);
        call.total.add(times.perRun);
        if (op.kind == OperatorKind::Delegate || !call.op) {
            call.op = times.op;
        }
        if (op.kind == OperatorKind::DelegateOp) {
            call.inner = {call.inner.value_or(FractionalTicks{}).count + times.mean.count};
        }
    }
    return calls;
}

Table delegatesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        column::instruction(),
        column::backend(),
        {"nodes", ColumnKind::Integer, "Nodes", "How many graph nodes were delegated to this call."},
        column::perRun(),
        {"inner", ColumnKind::Time, "Timed inside",
         "The part of the mean time that the backend reported for individual operators."},
        {"blob_bytes", ColumnKind::ByteCount, "Blob", "The size of its compiled partition in the program."},
        column::median(),
        column::share(),
        {"module", ColumnKind::Text, "Module", "The innermost module that contains all of its nodes."},
        {"compile_specs", ColumnKind::Text, "Built with",
         "The chip and options that it was compiled for. Sessions saved by an older etscope lack this; open "
         "the original files."},
    }};
    const Catalog& catalog = profile.catalog();
    for (const auto& workload : measure(profile, filter, progress)) {
        for (const auto& [instruction, call] : callTimes(catalog, *workload)) {
            progress.stopIfCancelled();
            const OperatorInfo& op = catalog.operators[*call.op];
            if (!passes(catalog, op, filter)) {
                continue;
            }
            const InstructionInfo listed = call.listed != nullptr ? *call.listed : InstructionInfo{};
            const std::string& module = catalog.modules[op.module].path;
            const bool timed = !call.total.empty();
            table.rows.push_back(
                {cells(workload->label, instruction, op.backend, listed.nodes,
                       timed ? call.total.mean() : std::nullopt, call.inner, listed.blobBytes,
                       timed ? call.total.median() : std::nullopt,
                       timed ? workload->share(*call.total.mean()) : std::nullopt, module,
                       listed.compileSpecs),
                 {.method = workload->label, .op = call.op, .instruction = instruction, .module = module}});
        }
    }
    return table;
}

}  // namespace

Report delegatesReport() {
    return {"delegates", "a delegate call, whether or not it was timed", delegatesTable};
}

}  // namespace etscope
