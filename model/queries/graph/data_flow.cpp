#include "model/queries/graph/data_flow.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/queries/graph/graph_nodes.h"

namespace etscope {
namespace {

using Edges = std::multimap<NodeId, NodeId>;

class FlowGraph {
public:
    FlowGraph(const Profile& profile, const Workload& workload, OperatorId op)
        : catalog_(profile.catalog()), op_(catalog_.operators[op]) {
        readGraph(profile);
        findRows(workload);
    }

    DataFlow flow() const { return {nearestAlong(toProducers_), nearestAlong(toConsumers_)}; }

private:
    void readGraph(const Profile& profile) {
        for (const NodeRow& node : graphNodes(profile, op_.method).all()) {
            if (node.handle) {
                handles_.emplace(node.id, *node.handle);
            }
        }
        for (const NodeRow* node : graphNodes(profile, op_.method).with(op_.handles)) {
            own_.insert(node->id);
        }
        constexpr const char* kEdges = "SELECT consumer_id, producer_id FROM et_edge WHERE method_id = ?";
        for (Statement row = profile.database().query(kEdges, op_.method); row.next();) {
            toProducers_.emplace(row.get<NodeId>(0), row.get<NodeId>(1));
            toConsumers_.emplace(row.get<NodeId>(1), row.get<NodeId>(0));
        }
    }

    /// A delegate call stands for its nodes only where no operator inside it does.
    void findRows(const Workload& workload) {
        std::vector<OperatorId> rows;
        std::set<std::optional<InstructionId>> itemised;
        for (const OperatorTimes& times : workload.operators) {
            const OperatorInfo& op = catalog_.operators[times.op];
            rows.push_back(times.op);
            if (op.kind == OperatorKind::DelegateOp && !op.handles.empty()) {
                itemised.insert(op.instruction);
            }
        }
        for (const auto& [key, instruction] : catalog_.instructions) {
            if (workload.operators.empty() && key.first == op_.method) {
                rows.push_back(instruction.op);
            }
        }
        for (const OperatorId row : rows) {
            const OperatorInfo& op = catalog_.operators[row];
            if (op.kind != OperatorKind::Delegate || !itemised.contains(op.instruction)) {
                for (const DebugHandle handle : op.handles) {
                    rows_.emplace(handle, row);
                }
            }
        }
    }

    /// False if no row times the node.
    bool collectRowsOf(NodeId node, std::set<OperatorId>& found) const {
        const auto handle = handles_.find(node);
        if (handle == handles_.end()) {
            return false;
        }
        const auto [first, last] = rows_.equal_range(handle->second);
        std::for_each(first, last, [&](const auto& entry) { found.insert(entry.second); });
        return first != last;
    }

    std::vector<OperatorId> nearestAlong(const Edges& edges) const {
        std::set<OperatorId> found;
        std::set<NodeId> seen = own_;
        for (std::vector<NodeId> pending(own_.begin(), own_.end()); !pending.empty();) {
            const auto [first, last] = edges.equal_range(pending.back());
            pending.pop_back();
            for (auto edge = first; edge != last; ++edge) {
                if (seen.insert(edge->second).second && !collectRowsOf(edge->second, found)) {
                    pending.push_back(edge->second);
                }
            }
        }
        return {found.begin(), found.end()};
    }

    const Catalog& catalog_;
    const OperatorInfo& op_;
    std::map<NodeId, DebugHandle> handles_;
    std::set<NodeId> own_;
    Edges toProducers_;
    Edges toConsumers_;
    std::multimap<DebugHandle, OperatorId> rows_;
};

}  // namespace

DataFlow dataFlowOf(const Profile& profile, const Workload& workload, OperatorId op) {
    return profile.catalog().operators[op].handles.empty() ? DataFlow{}
                                                           : FlowGraph(profile, workload, op).flow();
}

}  // namespace etscope
