#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/records/backend.h"

namespace etscope {

/// `add` for `aten.add.Tensor`.
std::string_view bareOpName(std::string_view op);

/// Quantisation nodes borrow a neighbour's handle, so they say nothing about what a handle stands for.
bool isQuantisation(const Node& node);

/// Look-ups in what the record says about one call. Without a record, each finds nothing.
class PartitionIndex {
public:
    explicit PartitionIndex(const Partition& partition);

    /// The call's nodes in graph order, without quantisation nodes.
    std::span<const Node* const> nodes() const { return nodes_; }
    /// Those of nodes() that carry `handle`.
    std::span<const Node* const> nodesWith(DebugHandle handle) const;
    /// Whether any node carries `handle`, if only a quantisation node.
    bool knows(DebugHandle handle) const { return byHandle_.contains(handle); }
    /// Only for use with a node of this index.
    const Graph& graph() const { return *partition_.graph; }

    /// The shape of a node's first result, or null.
    const Shape* outputShape(const Node& node) const;
    /// Some tensor of the call varies in size between runs, by the program or by the record.
    bool dynamic() const { return dynamic_; }

    /// A place in the order in which the backend was given the call's nodes.
    struct Slot {
        DebugHandle handle;
        /// The nodes with that handle, of which the slot holds one. Empty for quantisation.
        std::span<const Node* const> nodes;
        /// It surely holds the only one of `nodes`. Not so when the handle is shared, even with another call.
        bool certain = false;
    };
    std::vector<Slot> slots() const;

    bool hasMap() const;
    /// What the delegate map lists under `id`, or null.
    const std::vector<DebugHandle>* mapped(std::string_view id) const;

private:
    const Partition& partition_;
    std::vector<const Node*> nodes_;
    std::unordered_map<DebugHandle, std::vector<const Node*>> byHandle_;
    bool dynamic_ = false;
};

}  // namespace etscope
