// Which module is a row charged to? Exactly one: time is never split by a guess.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/loading/matching/exported_method.h"
#include "model/store/catalog.h"

namespace etscope {

/// It points into the method's graph.
struct Attributed {
    std::vector<NodeId> nodes;
    /// The deepest module that holds all of the nodes.
    std::string_view module;
    Attribution attribution = Attribution::None;
    /// The nodes' own modules, where they lie below `module`. Sorted and distinct.
    std::vector<std::string_view> sharers;
    /// The frames that all of the nodes' stack traces begin with.
    std::span<const StackFrame> frames;
};

Attributed attribute(const ExportedMethod& method, std::span<const DebugHandle> handles);
Attributed attributeNodes(const Graph& graph, std::vector<NodeId> nodes);

}  // namespace etscope
