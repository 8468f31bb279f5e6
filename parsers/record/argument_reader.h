#pragma once

#include <map>
#include <string_view>

#include "parsers/record/graph_scope.h"

namespace etscope {

/// Collects the arguments of one node after another. Nodes whose arguments differ only in their tensors
/// share one list.
class ArgumentReader {
public:
    ArgumentReader(Graph& graph, MemoryBudget& budget) : graph_(graph), budget_(budget) {}

    /// Appends the items of one member of an argument's union to `items`, and its tensors to `tensors`.
    void readItems(std::string_view kind, json::Value content, GraphScope& scope, ArgumentList& items,
                   std::vector<GraphValueId>& tensors);
    ArgumentListId intern(const ArgumentList& arguments);

private:
    Argument readItem(std::string_view kind, json::Value content, GraphScope& scope,
                      std::vector<GraphValueId>& tensors);

    Graph& graph_;
    MemoryBudget& budget_;
    std::multimap<std::size_t, ArgumentListId> listsByHash_;
};

}  // namespace etscope
