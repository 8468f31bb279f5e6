#include "model/queries/graph/untimed_nodes.h"

#include <algorithm>
#include <unordered_map>

#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/time/run_parts.h"
#include "model/records/operators/fusion.h"

namespace etscope {
namespace {

class UntimedNodeFinder {
public:
    UntimedNodeFinder(const Profile& profile, const Workload& workload)
        : profile_(profile), catalog_(profile.catalog()), method_(workload.method) {
        const auto opened = callsWithTimedOperators(catalog_, workload);
        for (const OperatorTimes& times : workload.operators) {
            const OperatorInfo& op = catalog_.operators[times.op];
            if (op.kind == OperatorKind::Delegate && opened.contains(op.instruction)) {
                calls_.emplace(op.instruction, &op);
                continue;
            }
            for (const DebugHandle handle : op.handles) {
                rowOf_.emplace(handle, &op);
            }
            markWorking(op.module);
            for (const ModuleId sharer : op.sharers) {
                markWorking(sharer);
            }
            if (isUnplaced(op)) {
                unplacedOps_[op.instruction].insert(op.op);
            }
        }
    }

    UntimedNodes find() {
        for (const auto& [instruction, call] : calls_) {
            const auto isIdle = [&](ModuleId module) { return !working_.contains(module); };
            // Reading the graph is what takes time.
            if (unplacedOps_.contains(instruction) || std::ranges::any_of(call->sharers, isIdle)) {
                examine(*call);
            }
        }
        std::erase_if(found_.fusedInto, [&](const auto& entry) { return working_.contains(entry.first); });
        return std::move(found_);
    }

private:
    void markWorking(ModuleId module) {
        for (std::optional<ModuleId> id = module; id && working_.insert(*id).second;) {
            id = catalog_.modules[*id].parent;
        }
    }

    void examine(const OperatorInfo& call) {
        const std::set<std::string_view>& unplacedOps = unplacedOps_[call.instruction];
        const bool mayHideFusable = std::ranges::any_of(unplacedOps, mayRunFusableOp);
        std::set<ModuleId> unplaced;
        for (const NodeRow* node : graphNodes(profile_, method_).with(call.handles)) {
            if (!node->module || rowOf(*node) != nullptr || needsNoWork(node->op)) {
                continue;
            }
            if (const std::optional<ModuleId> host = mayHideFusable ? std::nullopt : hostOf(*node)) {
                for (std::optional<ModuleId> id = node->module; id; id = catalog_.modules[*id].parent) {
                    found_.fusedInto[*id].insert(*host);
                }
            } else {
                markWorking(*node->module);
                unplaced.insert(*node->module);
            }
        }
        if (!unplacedOps.empty()) {
            found_.unplaced[call.instruction].assign(unplaced.begin(), unplaced.end());
        }
    }

    const OperatorInfo* rowOf(const NodeRow& node) const {
        const auto row = node.handle ? rowOf_.find(*node.handle) : rowOf_.end();
        return row == rowOf_.end() ? nullptr : row->second;
    }

    /// The module of the operator that absorbed the node.
    std::optional<ModuleId> hostOf(const NodeRow& node) {
        const NodeRow* host = isPaddingOp(node.op) ? soleNeighbour(node, false) : absorberBefore(node);
        const OperatorInfo* row = host != nullptr ? rowOf(*host) : nullptr;
        if (row == nullptr || row->kind != OperatorKind::DelegateOp || !canAbsorb(host->op, node.op)) {
            return std::nullopt;
        }
        const auto call = calls_.find(row->instruction);
        const bool inOneCall =
            call != calls_.end() &&
            std::binary_search(call->second->handles.begin(), call->second->handles.end(), node.handle);
        // Core ML leaves out the operators that it estimates at nothing, fused or not.
        return inOneCall && (!row->estimated || isBatchNormOp(node.op)) ? host->module : std::nullopt;
    }

    /// In conv, norm, ReLU the last reaches the first through the norm.
    const NodeRow* absorberBefore(const NodeRow& node) {
        const NodeRow* before = isFusableOp(node.op) ? soleNeighbour(node, true) : nullptr;
        while (before != nullptr &&
               (passesValuesOn(before->op) || (isFusableOp(before->op) && rowOf(*before) == nullptr))) {
            before = soleNeighbour(*before, true);
        }
        return before;
    }

    /// The one node that feeds this one and no other, or else the one node that takes its result.
    const NodeRow* soleNeighbour(const NodeRow& node, bool feeding) {
        const GraphEdges& edges = graphEdges(profile_, method_);
        const std::vector<NodeId>& next = (feeding ? edges.producers : edges.consumers)[node.id];
        if (next.size() != 1 || (feeding && edges.consumers[next[0]].size() != 1)) {
            return nullptr;
        }
        return graphNodes(profile_, method_).find(next[0]);
    }

    const Profile& profile_;
    const Catalog& catalog_;
    MethodId method_;
    /// The rests of the calls whose operators are timed.
    std::map<std::optional<InstructionId>, const OperatorInfo*> calls_;
    std::unordered_map<DebugHandle, const OperatorInfo*> rowOf_;
    std::map<std::optional<InstructionId>, std::set<std::string_view>> unplacedOps_;
    /// The modules that hold work which was not fused away.
    std::set<ModuleId> working_;
    UntimedNodes found_;
};

}  // namespace

const UntimedNodes& untimedNodes(const Profile& profile, const Workload& workload) {
    std::vector<OperatorId> rows(workload.operators.size());
    std::ranges::transform(workload.operators, rows.begin(), &OperatorTimes::op);
    auto& cache = profile.cache<std::map<std::vector<OperatorId>, UntimedNodes>>();
    if (const auto kept = cache.find(rows); kept != cache.end()) {
        return kept->second;
    }
    return cache[std::move(rows)] = UntimedNodeFinder(profile, workload).find();
}

bool isUnplaced(const OperatorInfo& op) {
    return op.kind == OperatorKind::DelegateOp && op.attribution == Attribution::None && !op.inserted;
}

}  // namespace etscope
