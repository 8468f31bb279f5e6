// A node as a partitioner sees it: with its arguments, its tensors and its neighbours.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/records/graph/graph.h"

namespace etscope {

class OfferedNode {
public:
    using Consumers = IdVector<NodeId, std::vector<NodeId>>;

    OfferedNode(const Graph& graph, const Consumers& consumers, NodeId id)
        : graph_(&graph), consumers_(&consumers), node_(&graph.nodes[id]), id_(id) {}

    /// `aten.add.Tensor`.
    const std::string& op() const { return node_->op; }
    /// `add.Tensor`.
    std::string_view overload() const;
    /// Whether it is, or is a piece of, a call of this function: `linear`.
    bool comesFrom(std::string_view function) const;

    const ArgumentList& arguments() const { return graph_->argumentsOf(*node_); }
    /// Whether the call gave it as something other than None.
    bool has(std::string_view argument) const;
    /// Each of these is absent or empty when the call left the argument out, or gave something else.
    std::optional<double> number(std::string_view argument) const;
    std::optional<std::int64_t> integer(std::string_view argument) const;
    std::vector<std::int64_t> integers(std::string_view argument) const;
    /// As Python would write its value: `[2, 2]`.
    std::string literal(std::string_view argument) const;

    /// Whether the record gives the type of each of its tensors.
    bool isTyped() const;
    std::size_t inputCount() const { return node_->inputs.size(); }
    std::size_t outputCount() const { return node_->outputs.size(); }
    std::size_t distinctInputCount() const;
    /// Past the last one, a value of which nothing is known.
    const GraphValue& input(std::size_t position = 0) const { return valueAt(node_->inputs, position); }
    const GraphValue& output(std::size_t position = 0) const { return valueAt(node_->outputs, position); }
    /// The inputs, then the results.
    std::vector<const TensorType*> tensors() const;
    /// Whether a result other than the first is read or returned.
    bool hasUsedSecondResult() const;

    std::optional<OfferedNode> producerOf(const GraphValue& value) const;
    /// The method's output counts as one.
    std::size_t userCount() const;
    std::optional<OfferedNode> soleUser() const;

private:
    const GraphValue& valueAt(std::span<const GraphValueId> values, std::size_t position) const;

    const Graph* graph_;
    const Consumers* consumers_;
    const Node* node_;
    NodeId id_;
};

/// `add.Tensor` for `aten.add.Tensor`, and for `add.Tensor`.
std::string_view overloadOf(std::string_view op);
std::int64_t rankOf(const GraphValue& value);
std::int64_t dynamicSizeCount(const GraphValue& value);

}  // namespace etscope
