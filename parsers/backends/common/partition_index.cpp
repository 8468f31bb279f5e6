#include "parsers/backends/common/partition_index.h"

#include <cstdint>
#include <unordered_set>

namespace etscope {

std::string_view bareOpName(std::string_view op) {
    op.remove_prefix(op.find('.') + 1);
    return op.substr(0, op.find('.'));
}

bool isQuantisation(const Node& node) {
    return node.op.starts_with("quantized_decomposed.") || node.op.starts_with("torchao.");
}

PartitionIndex::PartitionIndex(const Partition& partition)
    : partition_(partition), dynamic_(partition.dynamic) {
    if (partition.graph == nullptr) {
        return;
    }
    for (const NodeId id : partition.nodes) {
        const Node& node = partition.graph->nodes[id];
        if (node.handle && !isQuantisation(node)) {
            nodes_.push_back(&node);
            byHandle_[*node.handle].push_back(&node);
            const Shape* shape = outputShape(node);
            dynamic_ = dynamic_ || (shape != nullptr && !isStatic(*shape));
        } else if (node.handle) {
            byHandle_.try_emplace(*node.handle);
        }
    }
}

std::span<const Node* const> PartitionIndex::nodesWith(DebugHandle handle) const {
    const auto found = byHandle_.find(handle);
    return found == byHandle_.end() ? std::span<const Node* const>() : found->second;
}

const Shape* PartitionIndex::outputShape(const Node& node) const {
    return node.outputs.empty() ? nullptr : &graph().values[node.outputs.front()].type.shape;
}

std::vector<PartitionIndex::Slot> PartitionIndex::slots() const {
    if (partition_.recorded == nullptr || partition_.nodes.empty()) {
        return {};
    }
    // A handle's nodes that the call's list does not account for run elsewhere.
    std::unordered_map<DebugHandle, std::int64_t> elsewhere;
    for (const NodeId id : partition_.nodes) {
        ++elsewhere[graph().nodes[id].handle.value_or(DebugHandle())];
    }
    for (const DebugHandle handle : partition_.recorded->handles) {
        --elsewhere[handle];
    }
    std::vector<Slot> slots;
    std::unordered_set<DebugHandle> seen;
    for (const DebugHandle handle : partition_.recorded->handles) {
        Slot& slot = slots.emplace_back(Slot{handle, nodesWith(handle)});
        if (slot.nodes.size() == 1 && !seen.insert(handle).second) {
            slot.nodes = {};
        }
        slot.certain = slot.nodes.size() == 1 && elsewhere[handle] <= 0;
    }
    return slots;
}

bool PartitionIndex::hasMap() const {
    return partition_.recorded != nullptr && !partition_.recorded->delegateMap.empty();
}

const std::vector<DebugHandle>* PartitionIndex::mapped(std::string_view id) const {
    if (!hasMap()) {
        return nullptr;
    }
    const DelegateMap& map = partition_.recorded->delegateMap;
    const auto found = map.find(id);
    return found == map.end() ? nullptr : &found->second;
}

}  // namespace etscope
