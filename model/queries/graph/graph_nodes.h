// The nodes of a method's graph, as read back from the store.
#pragma once

#include <span>
#include <vector>

#include "model/store/profile.h"
#include "model/store/tables/graph_rows.h"

namespace etscope {

/// The graph that holds a method's handles. Empty without a record.
class GraphNodes {
public:
    explicit GraphNodes(std::vector<NodeRow> nodes, bool lacksTypes = false);

    /// In topological order; a node's id is its position.
    const std::vector<NodeRow>& all() const { return nodes_; }
    /// The join on (method, debug handle), in topological order.
    std::vector<const NodeRow*> with(std::span<const DebugHandle> handles) const;
    /// Null if there is no such node.
    const NodeRow* find(std::optional<NodeId> id) const;
    /// A kernel's own node, or where that is not known each one that it may be.
    std::vector<const NodeRow*> runBy(const OperatorInfo& kernel) const;
    /// Whether it was first saved in session format 1, which kept no values or arguments.
    bool lacksTypes() const { return lacksTypes_; }

private:
    std::vector<NodeRow> nodes_;
    /// Sorted; each with a position in `nodes_`.
    std::vector<std::pair<DebugHandle, std::size_t>> byHandle_;
    bool lacksTypes_ = false;
};

/// Read once, and kept in Profile::cache().
const GraphNodes& graphNodes(const Profile& profile, MethodId method);
/// Spares graphNodes() from reading back what has just been stored.
void keepGraphNodes(const Profile& profile, MethodId method, std::vector<NodeRow> nodes);

ArgumentList argumentsOf(const Profile& profile, const NodeRow& node);
StackTrace stackTraceOf(const Profile& profile, StackId stack);

/// The handles that the record lists for the method's delegate calls, once for each node that they were
/// given.
std::vector<InstructionHandleRow> handlesOfCalls(const Profile& profile, MethodId method);

}  // namespace etscope
