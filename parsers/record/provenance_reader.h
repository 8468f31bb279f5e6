// Where nodes came from: their modules, stack traces and original operators. That is most of a graph's
// bytes, so another thread makes sense of it while the graph is still being read.
#pragma once

#include <future>
#include <optional>
#include <string_view>
#include <vector>

#include "model/records/export_record.h"
#include "parsers/memory_budget.h"
#include "parsers/record/text_map.h"

namespace etscope {

/// Texts from a node's metadata. Any may be empty.
struct ProvenanceTexts {
    std::string_view moduleStack;
    std::string_view function;
    /// These two are JSON strings as they stand in the file, so that a repeat is not even unescaped.
    std::string_view stackTrace;
    std::string_view history;
};

/// For the nodes of one JSON document, which must outlive it. Adds each distinct stack to the graph once.
class ProvenanceReader {
public:
    ProvenanceReader(Graph& graph, MemoryBudget& budget) : graph_(graph), budget_(budget) {}

    /// `node` is absent for one that the graph leaves out. Until finish(), nothing else may touch the
    /// graph's module frames, module stacks or stack traces.
    void add(std::optional<NodeId> node, const ProvenanceTexts& texts);
    /// Completes the nodes that were added so far. Throws FormatError or simdjson_error.
    void finish();

private:
    struct Entry {
        std::optional<NodeId> node;
        ProvenanceTexts texts;
        std::optional<ModuleStackId> moduleStack;
        std::optional<StackTraceId> stackTrace;
        std::string_view originalOp;
    };

    void read(std::vector<Entry>& batch);
    void apply(const std::vector<Entry>& batch);
    void awaitBatch();
    std::optional<ModuleStackId> moduleStack(std::string_view text);
    std::optional<ModuleFrameId> moduleFrame(std::string_view entry);
    std::optional<StackTraceId> stackTrace(std::string_view token);

    Graph& graph_;
    MemoryBudget& budget_;
    std::vector<Entry> waiting_;

    // These belong to whichever thread is in read().
    MemoryBudget batchBudget_;
    TextMap<std::optional<ModuleFrameId>> moduleFrames_;
    TextMap<std::optional<ModuleStackId>> moduleStacks_;
    TextMap<std::optional<StackTraceId>> stackTraces_;

    std::future<std::vector<Entry>> running_;
};

}  // namespace etscope
