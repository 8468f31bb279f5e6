#pragma once

#include <string_view>
#include <vector>

#include "model/records/export_record.h"
#include "parsers/memory_budget.h"
#include "parsers/record/json.h"
#include "parsers/record/symbolic_size.h"
#include "parsers/record/text_map.h"

namespace etscope {

/// A size that can be bounded only once the program's constraints, which come last, have been read.
struct SymbolicExtent {
    GraphValueId value;
    std::size_t dimension = 0;
    std::string_view expression;
};

/// The tensors of one graph or control-flow body, whose names mean nothing outside it.
class GraphScope {
public:
    GraphScope(Graph& graph, std::vector<SymbolicExtent>& symbolic, MemoryBudget& budget)
        : graph_(graph), symbolic_(symbolic), budget_(budget) {}

    /// Appends the tensors in one member of an argument's union; other kinds of argument add none.
    void readTensors(std::string_view kind, json::Value content, std::vector<GraphValueId>& tensors);
    /// Appends the tensors in a list of arguments.
    void readArguments(json::Value arguments, std::vector<GraphValueId>& tensors);
    void readTypes(json::Value tensorValues);
    /// Marks parameters, buffers and constants as weights.
    void readSignature(json::Value signature);

    /// The name of the tensor that was read last.
    std::string_view lastName() const { return lastName_; }

private:
    GraphValueId valueNamed(std::string_view name);
    void readReference(json::Value reference, std::vector<GraphValueId>& tensors);
    void readType(GraphValueId id, json::Value meta, bool mayBeWrapped);
    void readExtent(GraphValueId id, json::Value size);

    Graph& graph_;
    std::vector<SymbolicExtent>& symbolic_;
    MemoryBudget& budget_;
    TextMap<GraphValueId> values_;
    std::string_view lastName_;
};

}  // namespace etscope
