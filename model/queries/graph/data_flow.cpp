#include "model/queries/graph/data_flow.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// The instructions among which a node must run, given those of the nodes before and after it.
struct InstructionWindow {
    std::int64_t first = 0;
    std::int64_t last = std::numeric_limits<std::int64_t>::max();
};

class FlowGraph {
public:
    FlowGraph(const Profile& profile, const Workload& workload, OperatorId op)
        : catalog_(profile.catalog()),
          op_(catalog_.operators[op]),
          graph_(graphNodes(profile, op_.method)),
          edges_(graphEdges(profile, op_.method)),
          windows_(graph_.all().size()) {
        findRows(workload);
        findWindows();
        const bool isKernel = op_.kind == OperatorKind::Kernel;
        for (const NodeRow* node : isKernel ? graph_.runBy(op_) : graph_.with(op_.handles)) {
            if (node->id == op_.node || (!kernels_.contains(node->id) && mayRun(op_, node->id))) {
                own_.insert(node->id);
            }
        }
    }

    DataFlow flow() const {
        if (op_.kind == OperatorKind::Kernel && own_.size() > 1) {
            return {.inDoubt = true};
        }
        return {nearestAlong(edges_.producers), nearestAlong(edges_.consumers)};
    }

private:
    void findRows(const Workload& workload) {
        std::vector<OperatorId> rows;
        rows.reserve(workload.operators.size());
        for (const OperatorTimes& times : workload.operators) {
            rows.push_back(times.op);
        }
        for (const auto& [key, instruction] : catalog_.instructions) {
            if (workload.operators.empty() && key.first == op_.method) {
                rows.push_back(instruction.op);
            }
        }
        for (const OperatorId row : rows) {
            const OperatorInfo& op = catalog_.operators[row];
            if (op.node && op.instruction) {
                kernels_.emplace(*op.node, row);
                continue;
            }
            if (op.kind == OperatorKind::DelegateOp && !op.handles.empty()) {
                itemised_.insert(op.instruction);
            }
            for (const DebugHandle handle : op.handles) {
                rows_.emplace(handle, row);
            }
        }
    }

    void findWindows() {
        for (const auto& [node, row] : kernels_) {
            const std::int64_t instruction = catalog_.operators[row].instruction->value();
            if (windows_.contains(node)) {
                windows_[node] = {instruction, instruction};
            }
        }
        for (const NodeId node : windows_.ids()) {
            for (const NodeId producer : edges_.producers[node]) {
                windows_[node].first = std::max(windows_[node].first, windows_[producer].first);
            }
        }
        for (std::size_t position = windows_.size(); position-- > 0;) {
            const NodeId node(position);
            for (const NodeId consumer : edges_.consumers[node]) {
                windows_[node].last = std::min(windows_[node].last, windows_[consumer].last);
            }
        }
    }

    bool mayRun(const OperatorInfo& op, NodeId node) const {
        return !op.instruction || (op.instruction->value() >= windows_[node].first &&
                                   op.instruction->value() <= windows_[node].last);
    }

    /// False if no row times the node.
    bool collectRowsOf(NodeId id, std::set<OperatorId>& found) const {
        if (const auto kernel = kernels_.find(id); kernel != kernels_.end()) {
            found.insert(kernel->second);
            return true;
        }
        const NodeRow* node = graph_.find(id);
        if (node == nullptr || !node->handle) {
            return false;
        }
        const bool shared = std::ranges::count_if(graph_.with({&*node->handle, 1}), [](const NodeRow* other) {
                                return !isQuantizeOp(other->op);
                            }) > 1;
        bool timed = false;
        const auto [first, last] = rows_.equal_range(*node->handle);
        for (auto row = first; row != last; ++row) {
            const OperatorInfo& op = catalog_.operators[row->second];
            if (standsFor(op, node, shared) && mayRun(op, id)) {
                found.insert(row->second);
                timed = true;
            }
        }
        return timed;
    }

    /// A delegate call stands for a node where no operator inside does, or where the node shares its handle
    /// with other operators, which the events inside do not tell apart.
    bool standsFor(const OperatorInfo& op, const NodeRow* node, bool sharesHandle) const {
        if (op.kind == OperatorKind::Kernel) {
            return std::ranges::count(graph_.runBy(op), node) > 0;
        }
        return op.kind == OperatorKind::Delegate ? sharesHandle || !itemised_.contains(op.instruction)
                                                 : !sharesHandle;
    }

    std::vector<OperatorId> nearestAlong(const IdVector<NodeId, std::vector<NodeId>>& neighbours) const {
        std::set<OperatorId> found;
        std::set<NodeId> seen = own_;
        for (std::vector<NodeId> pending(own_.begin(), own_.end()); !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            for (const NodeId next : neighbours[node]) {
                if (seen.insert(next).second && !collectRowsOf(next, found)) {
                    pending.push_back(next);
                }
            }
        }
        return {found.begin(), found.end()};
    }

    const Catalog& catalog_;
    const OperatorInfo& op_;
    const GraphNodes& graph_;
    const GraphEdges& edges_;
    std::set<NodeId> own_;
    /// The rows whose node is known, and by handle all others.
    std::map<NodeId, OperatorId> kernels_;
    std::multimap<DebugHandle, OperatorId> rows_;
    std::set<std::optional<InstructionId>> itemised_;
    IdVector<NodeId, InstructionWindow> windows_;
};

}  // namespace

DataFlow dataFlowOf(const Profile& profile, const Workload& workload, OperatorId op) {
    const OperatorInfo& info = profile.catalog().operators[op];
    return info.handles.empty() && !info.node ? DataFlow{} : FlowGraph(profile, workload, op).flow();
}

}  // namespace etscope
