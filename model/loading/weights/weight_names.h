// A program stores weights without names. Each gets its module from the node that its operator runs, and its
// name from the one weight of its size that this node reads. Where that is not clear it gets none.
#pragma once

#include <span>
#include <vector>

#include "model/loading/weights/graph_weights.h"
#include "model/store/tables/weight_rows.h"

namespace etscope {

struct HeldWeight {
    WeightId id;
    TensorType type;
    WeightRole role = WeightRole::Weight;
    /// Where the program gives it.
    std::string name;
};

/// A kernel, or an operator of a blob.
struct WeightHolder {
    /// The nodes of which it runs one. Empty where nothing tells.
    std::vector<NodeId> nodes;
    bool inferred = false;
    std::vector<HeldWeight> weights;
};

/// Keeps those of its nodes that read a weight like its largest, if any does.
void narrowByWeights(WeightHolder& holder, const GraphWeights& graph);

/// For the operators of one blob whose node is still open. Where a shape is as frequent among their weights
/// as among those of the call's other nodes, they are paired in order. `nodes` is in the partition's order.
void pairByOrder(std::span<WeightHolder> holders, std::span<const NodeId> nodes, const GraphWeights& graph);

/// One row for each of its weights, without method and instruction.
std::vector<WeightUseRow> usesOf(const WeightHolder& holder, const GraphWeights& graph);

}  // namespace etscope
