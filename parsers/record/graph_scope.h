#pragma once

#include <string_view>
#include <vector>

#include "model/records/export_record.h"
#include "parsers/memory_budget.h"
#include "parsers/record/json.h"
#include "parsers/record/symbolic_size.h"
#include "parsers/record/text_map.h"

namespace etscope {

/// A record numbers types differently from the runtime. Empty when unknown.
std::string_view recordedDtype(std::int64_t number);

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

    /// Absent for an optional tensor that was not given.
    std::optional<GraphValueId> readReference(json::Value reference);
    /// Appends the tensors in a list of arguments.
    void readArguments(json::Value arguments, std::vector<GraphValueId>& tensors);
    void readTypes(json::Value tensorValues);
    /// Gives the inputs their roles, and the weights their names.
    void readSignature(json::Value signature);

    /// The name of the tensor that was read last.
    std::string_view lastName() const { return lastName_; }

private:
    GraphValueId valueNamed(std::string_view name);
    void readType(GraphValueId id, simdjson::ondemand::object& meta, bool mayBeWrapped);
    void readInputSpec(std::string_view kind, json::Value spec);
    void readExtent(GraphValueId id, json::Value size);

    Graph& graph_;
    std::vector<SymbolicExtent>& symbolic_;
    MemoryBudget& budget_;
    TextMap<GraphValueId> values_;
    std::string_view lastName_;
};

}  // namespace etscope
