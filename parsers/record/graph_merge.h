#pragma once

#include <cstddef>
#include <unordered_set>

#include "model/records/export_record.h"

namespace etscope {

/// The handles that a method's instructions name and none of its nodes carries.
std::unordered_set<DebugHandle> missingHandles(const RecordedMethod& method);

/// The nodes from `firstLater` on are a later stage of the same graph. Keeps those of them that carry a
/// `wanted` handle, each placed after the node that it followed, and drops the rest.
void mergeLaterStage(Graph& graph, std::size_t firstLater, const std::unordered_set<DebugHandle>& wanted);

}  // namespace etscope
