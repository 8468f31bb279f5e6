// Steps in labelling events that several backends share.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/records/backend.h"

namespace etscope {

inline bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline bool hasDelegateId(const InnerEvent& event) {
    return !event.key->delegateId.empty();
}

InnerLabel phaseLabel(std::string_view name, PhaseKind kind);

/// Says in the label's name too that the backend added the work, so that it is summed apart from the model's
/// own.
void markInserted(InnerLabel& label);

/// Gives `label` the shapes of a node's tensors.
void copyShapes(const Graph& graph, const Node& node, InnerLabel& label);

/// Turns every extent above 1 into a bound, for a tensor whose blob or event gives only its largest size.
void markAsBounds(TensorType& tensor);

/// Wraps around for absurd shapes, which only a damaged file holds.
std::uint64_t elementCount(const Shape& shape);

/// Adds to a sorted list of distinct handles.
void addHandle(std::vector<DebugHandle>& handles, DebugHandle handle);

}  // namespace etscope
