// Which of the model's weights does a node read? Seldom one directly: it is dequantised or transposed first.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "model/records/graph/graph.h"

namespace etscope {

struct ReadWeight {
    const GraphValue* value = nullptr;
    /// It only says how to dequantise another.
    bool isScale = false;
};

class GraphWeights {
public:
    explicit GraphWeights(const Graph& graph);

    const Graph& graph() const { return graph_; }
    /// In the order of the node's arguments.
    std::vector<ReadWeight> readBy(NodeId node) const;
    /// Whether the node computes from weights alone.
    bool onlyPrepares(NodeId node) const { return prepares_[node.index()]; }
    /// The layer that a node dequantises a weight for, since such a node has no module. Else the node itself.
    NodeId layerOf(NodeId node) const;
    /// Null if no weight has this name.
    const GraphValue* named(std::string_view name) const;

private:
    const Graph& graph_;
    std::vector<bool> prepares_;
    /// For the nodes that only prepare.
    std::map<NodeId, NodeId> firstReader_;
    std::map<std::string_view, const GraphValue*> byName_;
};

}  // namespace etscope
