#include "parsers/backends/common/eventwise_backend.h"

#include <algorithm>
#include <string>
#include <vector>

#include "parsers/backends/common/labels.h"

namespace etscope {
namespace {

/// `aten.add.Tensor + aten.relu.default`, cut short for an event that covers much of a graph.
std::string fusedOpName(std::span<const Node* const> nodes) {
    constexpr std::size_t kNamed = 3;
    std::string name;
    for (const Node* node : nodes.first(std::min(nodes.size(), kNamed))) {
        name += (name.empty() ? "" : " + ") + node->op;
    }
    return nodes.size() > kNamed ? name + " + " + std::to_string(nodes.size() - kNamed) + " more" : name;
}

}  // namespace

Alignment EventwiseBackend::align(const Partition& partition, std::span<const InnerEvent> events) const {
    const PartitionIndex index(partition);
    Alignment alignment{.fits = accepts(events)};
    for (const InnerEvent& event : events) {
        const bool own = hasDelegateId(event) || recognises(event);
        alignment.labels.push_back(own ? label(index, event)
                                       : phaseLabel(event.key->name, PhaseKind::Enclosing));
        // A backend may log ids that it left out of its map, so these only tip the scale between methods.
        if (alignment.labels.back().role == InnerRole::Time && index.hasMap() &&
            index.mapped(event.key->delegateId) == nullptr) {
            ++alignment.cost;
        }
    }
    return alignment;
}

bool EventwiseBackend::accepts(std::span<const InnerEvent> events) const {
    return std::ranges::none_of(events, hasDelegateId) ||
           std::ranges::any_of(events, [this](const InnerEvent& event) { return recognises(event); });
}

InnerLabel labelThroughMap(const PartitionIndex& partition, const InnerEvent& event) {
    const std::string& id = event.key->delegateId;
    InnerLabel label{.op = event.key->delegateIdIsInteger ? "operator " + id : id};
    const std::vector<DebugHandle>* handles = partition.mapped(id);
    if (handles == nullptr) {
        label.note = partition.hasMap() ? "not in the backend's delegate map" : "";
        return label;
    }
    for (const DebugHandle handle : *handles) {
        addHandle(label.handles, handle);
    }
    std::vector<const Node*> nodes;
    for (const DebugHandle handle : label.handles) {
        const auto carriers = partition.nodesWith(handle);
        nodes.insert(nodes.end(), carriers.begin(), carriers.end());
    }
    if (!nodes.empty() && event.key->delegateIdIsInteger) {
        label.op = fusedOpName(nodes);
    }
    if (nodes.size() == 1) {
        copyShapes(partition.graph(), *nodes.front(), label);
    }
    return label;
}

}  // namespace etscope
