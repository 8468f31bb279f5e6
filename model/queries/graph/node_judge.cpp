#include "model/queries/graph/node_judge.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/store/rows.h"

namespace etscope {
namespace {

/// Whether a call lists a handle whose nodes all have such a tensor, so that it surely took one.
bool tookBfloat16(const Graph& graph, const GraphNodes& nodes, const OperatorInfo& call) {
    const auto isBfloat16 = [&](const NodeRow* row) {
        return graph.nodes.contains(row->id) &&
               std::ranges::any_of(graph.nodes[row->id].outputs, [&](GraphValueId value) {
                   return graph.values[value].type.dtype == "bfloat16";
               });
    };
    return std::ranges::any_of(call.handles, [&](DebugHandle handle) {
        const std::vector<const NodeRow*> carriers = nodes.with({&handle, 1});
        return !carriers.empty() && std::ranges::all_of(carriers, isBfloat16);
    });
}

bool logSpeaksFor(std::string_view logged, std::string_view backend) {
    return logged == backend ||
           (logged == "ArmBackend" &&
            (backend == "EthosUBackend" || backend == "VgfBackend" || backend == "TOSABackend"));
}

Refusal refusalByRule(const std::string& backend, Objection found) {
    std::string basis = fmt::format("Inferred from the rules of {}'s partitioner in {}.",
                                    backendTitle(backend), partitionerOf(backend)->release());
    return {found.reason, found.rule, std::move(found.detail), "", backend, std::move(basis)};
}

Refusal refusalByLog(const std::string& backend, const LoggedRefusalRow& row) {
    return {row.reason,
            "logged",
            fmt::format("{}'s partitioner logged: {}{}", backendTitle(backend), row.message,
                        row.message.ends_with('.') ? "" : "."),
            "",
            backend,
            "Read from the partitioner's log."};
}

Refusal withoutRules(const std::string& backend) {
    return {.detail = backend.empty() ? "The delegate's backend is not known; open the .pte too."
                                      : fmt::format("etscope does not know the rules of {}'s partitioner, "
                                                    "and no open partitioner log explains this.",
                                                    backendTitle(backend)),
            .backend = backend};
}

/// A rule gives the value, and advice can act on it, so it stands unless the log tells otherwise. Logs name
/// only a symptom of a dynamic size or of a quantised layer that was decomposed.
bool ruleStands(Reason ruled, Reason logged) {
    return ruled == logged || logged == Reason::Unknown ||
           (ruled == Reason::DynamicShape && (logged == Reason::Dtype || logged == Reason::Argument)) ||
           (ruled == Reason::Quantization && logged == Reason::WeightsNotConstant);
}

}  // namespace

NodeJudge::NodeJudge(const Profile& profile, MethodId method) : method_(method) {
    const Catalog& catalog = profile.catalog();
    const bool inputsAreFixed = std::ranges::all_of(
        typedGraph(profile, method).values,
        [](const GraphValue& value) { return value.role != ValueRole::Input || isStatic(value.type.shape); });
    for (const OperatorInfo& op : catalog.operators) {
        if (op.method != method || op.kind != OperatorKind::Delegate) {
            continue;
        }
        PartitionerContext& context = backends_[op.backend];
        context.inputsAreFixed = inputsAreFixed;
        context.tookBfloat16 = context.tookBfloat16 ||
                               tookBfloat16(typedGraph(profile, method), graphNodes(profile, method), op);
        if (const auto listed =
                catalog.instructions.find({method, op.instruction.value_or(InstructionId(-1))});
            listed != catalog.instructions.end() && context.compileSpecs.empty()) {
            context.compileSpecs = listed->second.compileSpecs.value_or("");
        }
    }
    for (LoggedRefusalRow& row :
         selectRows<LoggedRefusalRow>(profile.database(), "WHERE method_id = ?", method)) {
        logged_[row.node].push_back(std::move(row));
    }
}

Refusal NodeJudge::judge(const Profile& profile, NodeId node) const {
    const Graph& graph = typedGraph(profile, method_);
    const auto entry = logged_.find(node);
    const std::span<const LoggedRefusalRow> rows =
        entry != logged_.end() ? entry->second : std::span<const LoggedRefusalRow>();
    if (backends_.empty() && !rows.empty()) {
        return refusalByLog(rows.front().backend, rows.front());
    }
    return askEach([&](const std::string& backend, const PartitionerContext& context) {
        const Partitioner* rules = partitionerOf(backend);
        RuleResult ruled;
        if (rules != nullptr && graph.nodes.contains(node)) {
            ruled = rules->judge({graph, graphEdges(profile, method_).consumers, node}, context);
        }
        const auto logged = std::ranges::find_if(
            rows, [&](const LoggedRefusalRow& row) { return logSpeaksFor(row.backend, backend); });
        if (logged != rows.end() && !(ruled && ruleStands(ruled->reason, logged->reason))) {
            return refusalByLog(backend, *logged);
        }
        if (ruled) {
            Refusal refusal = refusalByRule(backend, std::move(*ruled));
            refusal.basis += logged != rows.end() ? " " + refusalByLog(backend, *logged).detail : "";
            return refusal;
        }
        if (rules == nullptr) {
            return withoutRules(backend);
        }
        return Refusal{
            .detail = fmt::format("No known rule of {}'s partitioner in {} rejects it. The cause may be a "
                                  "partitioner option, or a different ExecuTorch release.",
                                  backendTitle(backend), rules->release()),
            .backend = backend};
    });
}

Refusal NodeJudge::judgeName(std::string_view stem, std::string_view otherwise) const {
    return askEach([&](const std::string& backend, const PartitionerContext& /*context*/) {
        const Partitioner* rules = partitionerOf(backend);
        RuleResult ruled = rules != nullptr && !stem.empty() ? rules->judgeName(stem) : std::nullopt;
        return ruled ? refusalByRule(backend, std::move(*ruled))
                     : Refusal{.detail = std::string(otherwise), .backend = backend};
    });
}

/// Every backend turned the node down, so a reason is named only if it is that of all.
Refusal NodeJudge::askEach(const Ask& ask) const {
    std::optional<Refusal> all;
    for (const auto& [backend, context] : backends_) {
        Refusal own = ask(backend, context);
        if (!all) {
            all = std::move(own);
            continue;
        }
        all->reason = all->reason == own.reason ? own.reason : Reason::Unknown;
        all->rule = all->rule == own.rule && all->reason != Reason::Unknown ? own.rule : "";
        all->detail += all->detail == own.detail ? "" : " " + own.detail;
        all->basis += (all->basis.empty() || own.basis.empty() ? "" : " ") + own.basis;
        all->backend.clear();
    }
    return all ? std::move(*all) : Refusal{.detail = "Nothing in this method is delegated."};
}

}  // namespace etscope
