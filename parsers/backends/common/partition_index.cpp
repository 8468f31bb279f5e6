#include "parsers/backends/common/partition_index.h"

namespace etscope {

std::string_view bareOpName(std::string_view op) {
    op.remove_prefix(op.find('.') + 1);
    return op.substr(0, op.find('.'));
}

bool isQuantisation(const Node& node) {
    return node.op.starts_with("quantized_decomposed.") || node.op.starts_with("torchao.");
}

PartitionIndex::PartitionIndex(const Partition& partition) : partition_(partition) {
    if (partition.graph == nullptr) {
        return;
    }
    for (const NodeId id : partition.nodes) {
        const Node& node = partition.graph->nodes[id];
        if (node.handle && !isQuantisation(node)) {
            nodes_.push_back(&node);
            byHandle_[*node.handle].push_back(&node);
        }
    }
}

std::span<const Node* const> PartitionIndex::nodesWith(DebugHandle handle) const {
    const auto found = byHandle_.find(handle);
    return found == byHandle_.end() ? std::span<const Node* const>() : found->second;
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
