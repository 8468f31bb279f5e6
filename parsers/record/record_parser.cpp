#include "parsers/record/record_parser.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include <fmt/format.h>

#include "parsers/memory_budget.h"
#include "parsers/record/graph_reader.h"
#include "parsers/record/json.h"
#include "parsers/record/record_maps.h"
#include "parsers/zip/zip_archive.h"

namespace etscope {
namespace {

constexpr std::uint64_t kMaxJsonBytes = std::uint64_t{320} << 20;
constexpr std::uint64_t kMaxTotalJsonBytes = std::uint64_t{2} << 30;
constexpr std::string_view kEdgeEntry = "edge_dialect_exported_program";
constexpr std::string_view kAfterTransform = "edge_after_transform/";

bool carriesHandles(const Graph& graph) {
    return std::any_of(graph.nodes.begin(), graph.nodes.end(),
                       [](const Node& node) { return node.handle.has_value(); });
}

/// How many of the handles that the instructions name are carried by a node of the graph.
std::size_t explainedHandles(const RecordedMethod& method) {
    std::unordered_set<DebugHandle> named;
    for (const auto& entry : method.instructions) {
        named.insert(entry.second.handles.begin(), entry.second.handles.end());
    }
    std::size_t explained = 0;
    for (const Node& node : method.graph.nodes) {
        explained += node.handle ? named.erase(*node.handle) : 0;
    }
    return explained;
}

class RecordReader {
public:
    RecordReader(Bytes bytes, const Progress& progress) : archive_(bytes), progress_(progress) {}

    ExportRecord read() {
        if (archive_.find("ETRECORD_V0") == nullptr) {
            throw FormatError("this zip is not an ETRecord; give the file that generate_etrecord() wrote");
        }
        RecordedMethods methods(record_, budget_);
        if (const ZipEntry* entry = archive_.find("debug_handle_map")) {
            parse(*entry, [&](json::Value map, std::string_view /*text*/) { methods.readHandleMap(map); });
        }
        if (const ZipEntry* entry = archive_.find("delegate_map")) {
            parse(*entry, [&](json::Value map, std::string_view /*text*/) { methods.readDelegateMap(map); });
        }
        listGraphs();
        const bool hasMaps = !record_.methods.empty();
        if (record_.methods.size() == 1) {
            claimLoneGraph(record_.methods.front().name);
        }
        for (const auto& entry : edgeGraphs_) {
            methods.named(entry.first);
        }
        if (record_.methods.empty()) {
            for (const auto& entry : moduleGraphs_) {
                methods.named(entry.first);
            }
        }
        for (RecordedMethod& method : record_.methods) {
            report(0);
            readGraphOf(method);
            ++methodsRead_;
        }
        if (!hasMaps) {
            std::erase_if(record_.methods,
                          [](const RecordedMethod& method) { return method.graph.nodes.empty(); });
        }
        return std::move(record_);
    }

private:
    void report(double partOfMethod) const {
        progress_.report("Reading the ETRecord",
                         (methodsRead_ + partOfMethod) / static_cast<double>(record_.methods.size()));
    }

    template <typename Parser>
    void parse(const ZipEntry& entry, const Parser& parser) {
        jsonBytes_ += std::min(entry.size, kMaxJsonBytes);
        if (jsonBytes_ > kMaxTotalJsonBytes) {
            throw FormatError("its graphs are over the limit of 2 GB in all; export fewer methods at a time");
        }
        try {
            archive_.use(entry, kMaxJsonBytes, json::kPadding, [&](Bytes text) {
                json::Document document(text);
                if (const std::optional<json::Value> root = document.root()) {
                    parser(*root, asText(text));
                }
            });
        } catch (const simdjson::simdjson_error& error) {
            if (error.error() == simdjson::MEMALLOC) {
                throw FormatError(fmt::format(
                    "there is too little memory to read its entry '{}'; free some memory", entry.name));
            }
            throw FormatError(
                fmt::format("the ETRecord is damaged: its entry '{}' is not the JSON that ExecuTorch writes; "
                            "export it again",
                            entry.name));
        }
    }

    /// A method's own name may end like a graph's companions do.
    bool isGraph(const std::string& name) const {
        return archive_.find(name + "_state_dict") != nullptr ||
               !(name.ends_with("_state_dict") || name.ends_with("_constants") ||
                 name.ends_with("_example_inputs") || name.ends_with('/'));
    }

    void listGraphs() {
        for (const ZipEntry& entry : archive_.entries()) {
            const std::size_t slash = entry.name.rfind('/');
            if (entry.name == kEdgeEntry) {
                edgeGraphs_.emplace("forward", &entry);
            } else if (slash != std::string::npos && isGraph(entry.name)) {
                const std::string method = entry.name.substr(slash + 1);
                if (entry.name.substr(0, slash) == kEdgeEntry) {
                    edgeGraphs_[method] = &entry;
                } else {
                    moduleGraphs_[method].push_back(&entry);
                }
            }
        }
    }

    /// A single method's graph is saved as `forward`, whatever the method is called.
    void claimLoneGraph(const std::string& method) {
        const auto rename = [&](auto& graphs) {
            if (graphs.size() == 1) {
                auto entry = graphs.extract(graphs.begin());
                entry.key() = method;
                graphs.insert(std::move(entry));
            }
        };
        rename(edgeGraphs_);
        rename(moduleGraphs_);
    }

    void append(const ZipEntry& entry, RecordedMethod& method) {
        parse(entry, [&](json::Value program, std::string_view text) {
            appendGraph(program, method, budget_, [&](const char* position) {
                report(static_cast<double>(position - text.data()) / static_cast<double>(text.size()));
            });
        });
    }

    void readGraphOf(RecordedMethod& method) {
        const std::vector<const ZipEntry*>& extras = moduleGraphs_[method.name];
        const auto edge = edgeGraphs_.find(method.name);
        if (edge == edgeGraphs_.end()) {
            readBestExtra(extras, method);
            return;
        }
        append(*edge->second, method);
        const auto later = std::ranges::find_if(
            extras, [](const ZipEntry* entry) { return entry->name.starts_with(kAfterTransform); });
        if (later == extras.end()) {
            return;
        }
        RecordedMethod transformed{.graph = {.stage = GraphStage::AfterTransform},
                                   .instructions = method.instructions};
        append(**later, transformed);
        // The program was made from the later graph, and passes may number the handles afresh. The earlier
        // one then has the same numbers on other nodes, so a close count does not speak for it.
        if (carriesHandles(transformed.graph) &&
            explainedHandles(transformed) * 2 >= explainedHandles(method)) {
            std::swap(method.graph, transformed.graph);
        }
        method.otherStage = std::move(transformed.graph);
    }

    /// Of the graphs that the user added, the one that explains most of the method's handles.
    void readBestExtra(const std::vector<const ZipEntry*>& extras, RecordedMethod& method) {
        Graph best;
        std::optional<std::size_t> mostExplained;
        for (const ZipEntry* entry : extras) {
            method.graph = {.stage = entry->name.starts_with(kAfterTransform) ? GraphStage::AfterTransform
                                                                              : GraphStage::Edge};
            append(*entry, method);
            const std::size_t explained = explainedHandles(method);
            if (carriesHandles(method.graph) && (!mostExplained || explained > *mostExplained)) {
                best = std::move(method.graph);
                mostExplained = explained;
            }
        }
        method.graph = std::move(best);
    }

    ZipArchive archive_;
    const Progress& progress_;
    MemoryBudget budget_;
    std::uint64_t jsonBytes_ = 0;
    double methodsRead_ = 0;
    ExportRecord record_;
    std::map<std::string, const ZipEntry*> edgeGraphs_;
    std::map<std::string, std::vector<const ZipEntry*>> moduleGraphs_;
};

}  // namespace

ExportRecord parseRecord(Bytes bytes, const Progress& progress) {
    return RecordReader(bytes, progress).read();
}

}  // namespace etscope
