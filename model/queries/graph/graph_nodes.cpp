#include "model/queries/graph/graph_nodes.h"

#include <algorithm>
#include <map>
#include <utility>

#include "model/base/error.h"
#include "model/records/operators/operator_names.h"
#include "model/store/rows.h"

namespace etscope {

GraphNodes::GraphNodes(std::vector<NodeRow> nodes, bool lacksTypes)
    : nodes_(std::move(nodes)), lacksTypes_(lacksTypes) {
    for (std::size_t position = 0; position < nodes_.size(); ++position) {
        if (nodes_[position].id != NodeId(position)) {
            throw FormatError("the session's table et_graph_node lacks a row");
        }
        if (const std::optional<DebugHandle> handle = nodes_[position].handle) {
            byHandle_.emplace_back(*handle, position);
        }
    }
    std::ranges::sort(byHandle_);
}

std::vector<const NodeRow*> GraphNodes::with(std::span<const DebugHandle> handles) const {
    std::vector<const NodeRow*> found;
    for (const DebugHandle handle : handles) {
        for (auto entry = std::ranges::lower_bound(byHandle_, std::pair(handle, std::size_t{0}));
             entry != byHandle_.end() && entry->first == handle; ++entry) {
            found.push_back(&nodes_[entry->second]);
        }
    }
    std::ranges::sort(found);
    return found;
}

const NodeRow* GraphNodes::find(std::optional<NodeId> id) const {
    return id && id->index() < nodes_.size() ? &nodes_[id->index()] : nullptr;
}

std::vector<const NodeRow*> GraphNodes::runBy(const OperatorInfo& kernel) const {
    if (const NodeRow* node = find(kernel.node)) {
        return {node};
    }
    const std::vector<const NodeRow*> carriers = with(kernel.handles);
    std::vector<const NodeRow*> namesakes;
    std::ranges::copy_if(carriers, std::back_inserter(namesakes),
                         [&](const NodeRow* node) { return kernelImplements(kernel.op, node->op); });
    return namesakes.empty() ? carriers : namesakes;
}

const GraphNodes& graphNodes(const Profile& profile, MethodId method) {
    auto& kept = profile.cache<std::map<MethodId, GraphNodes>>();
    if (!kept.contains(method)) {
        const Database& database = profile.database();
        for (const GraphRow& graph :
             selectRows<GraphRow>(database, "WHERE method_id = ? AND holds_handles LIMIT 1", method)) {
            kept.try_emplace(method,
                             selectRows<NodeRow>(database, "WHERE graph_id = ? ORDER BY node_id", graph.id),
                             !graph.typed);
        }
    }
    return kept.try_emplace(method, std::vector<NodeRow>()).first->second;
}

void keepGraphNodes(const Profile& profile, MethodId method, std::vector<NodeRow> nodes) {
    profile.cache<std::map<MethodId, GraphNodes>>().try_emplace(method, std::move(nodes));
}

ArgumentList argumentsOf(const Profile& profile, const NodeRow& node) {
    ArgumentList arguments;
    for (ArgumentRow& row : selectRows<ArgumentRow>(
             profile.database(), "WHERE graph_id = ? AND argument_list_id = ? ORDER BY position, item",
             node.graph, node.arguments)) {
        arguments.push_back(std::move(row.argument));
    }
    return arguments;
}

std::vector<InstructionHandleRow> handlesOfCalls(const Profile& profile, MethodId method) {
    const Catalog& catalog = profile.catalog();
    std::vector<InstructionHandleRow> rows;
    for (Statement query =
             selectFrom<InstructionHandleRow>(profile.database(), "WHERE method_id = ?", method);
         query.next();) {
        InstructionHandleRow row;
        query.read(row);
        const auto listed = catalog.instructions.find({method, row.instruction});
        if (listed != catalog.instructions.end() &&
            catalog.operators[listed->second.op].kind == OperatorKind::Delegate) {
            rows.push_back(row);
        }
    }
    return rows;
}

StackTrace stackTraceOf(const Profile& profile, StackId stack) {
    StackTrace trace;
    for (StackFrameRow& row :
         selectRows<StackFrameRow>(profile.database(), "WHERE stack_id = ? ORDER BY depth", stack)) {
        trace.push_back(std::move(row.frame));
    }
    return trace;
}

}  // namespace etscope
