#include "parsers/record/graph_reader.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "parsers/record/argument_reader.h"
#include "parsers/record/graph_scope.h"
#include "parsers/record/json.h"
#include "parsers/record/node_metadata.h"
#include "parsers/record/provenance_reader.h"

namespace etscope {
namespace {

constexpr int kMaxGraphNesting = 32;
/// Each lowered module is a JSON text within a string, which is held in memory once more.
constexpr std::size_t kLoweredModuleCopies = 2;

/// Where a graph meets what is around it.
struct GraphBoundary {
    std::size_t firstNode = 0;
    std::vector<GraphValueId> inputs;
    std::vector<GraphValueId> outputs;
};

/// Reads one JSON document: a method's program, or a lowered module within it.
class GraphReader {
public:
    GraphReader(RecordedMethod& method, MemoryBudget& budget, const NodeListener& onNode, int depth)
        : method_(method), graph_(method.graph), budget_(budget), onNode_(onNode), depth_(depth) {}

    GraphBoundary readProgram(json::Value program) {
        GraphScope scope(graph_, symbolic_, budget_);
        GraphBoundary boundary{graph_.nodes.size()};
        SymbolBounds bounds;
        json::forMembers(program, [&](std::string_view key, json::Value member) {
            if (key == "graph_module") {
                json::forMembers(member, [&](std::string_view part, json::Value content) {
                    if (part == "graph") {
                        readGraph(content, scope, boundary);
                    } else if (part == "signature") {
                        scope.readSignature(content);
                    }
                });
            } else if (key == "range_constraints") {
                readBounds(member, bounds);
            }
        });
        provenance_.finish();
        for (const SymbolicExtent& extent : symbolic_) {
            graph_.values[extent.value].type.shape[extent.dimension] = boundOfSize(extent.expression, bounds);
        }
        if (!allocations_.empty()) {
            restoreHandles();
        }
        std::erase_if(boundary.inputs, [&](GraphValueId id) { return graph_.values[id].isWeight(); });
        return boundary;
    }

private:
    void readBounds(json::Value constraints, SymbolBounds& bounds) {
        json::forMembers(constraints, [&](std::string_view symbol, json::Value range) {
            json::forMembers(range, [&](std::string_view key, json::Value limit) {
                if (const auto greatest = json::integer(limit); greatest && key == "max_val") {
                    budget_.spend(2, sizeof(SymbolBounds::value_type));
                    bounds[budget_.copy(symbol)] = *greatest;
                }
            });
        });
    }

    void readGraph(json::Value graph, GraphScope& scope, GraphBoundary& boundary) {
        if (++depth_ > kMaxGraphNesting) {
            throw FormatError(fmt::format("graphs are nested over the limit of {} levels; export it again",
                                          kMaxGraphNesting));
        }
        json::forMembers(graph, [&](std::string_view key, json::Value member) {
            if (key == "nodes") {
                json::forItems(member, [&](json::Value node) { readNode(node, scope); });
            } else if (key == "tensor_values") {
                scope.readTypes(member);
            } else if (key == "inputs" || key == "outputs") {
                scope.readArguments(member, key == "inputs" ? boundary.inputs : boundary.outputs);
            }
        });
        --depth_;
    }

    void readNode(json::Value stored, GraphScope& scope) {
        const char* position = stored.raw_json_token().data();
        onNode_(position);
        budget_.spend(2, sizeof(Node));
        Node node;
        ProvenanceTexts texts;
        ArgumentList arguments;
        json::forMembers(stored, [&](std::string_view key, json::Value member) {
            if (key == "name") {
                node.name = budget_.copy(json::string(member));
            } else if (key == "target") {
                node.op = budget_.copy(withoutDialect(json::string(member)));
            } else if (key == "inputs") {
                json::forItems(member,
                               [&](json::Value input) { readInput(input, scope, arguments, node.inputs); });
            } else if (key == "outputs") {
                scope.readArguments(member, node.outputs);
                if (node.name.empty() && node.outputs.size() == 1) {
                    node.name = budget_.copy(scope.lastName());
                }
            } else if (key == "metadata") {
                texts = readMetadata(member, node);
            }
        });
        const auto firstText = std::ranges::find(arguments, ArgumentKind::Text, &Argument::kind);
        const std::string_view loweredModule =
            firstText != arguments.end() ? firstText->text : std::string_view();
        // Export wraps an operator that changes its input, and lowering unwraps it again.
        if (node.op.starts_with("higher_order.auto_functionalized") && firstText != arguments.end()) {
            node.op = budget_.copy(withoutDialect(firstText->text));
        }
        if (node.op == "memory.alloc") {
            allocations_.insert(node.outputs.begin(), node.outputs.end());
            provenance_.add(std::nullopt, texts);
        } else if (node.op.ends_with("executorch_call_delegate") && loweredModule.starts_with('{')) {
            provenance_.add(std::nullopt, texts);
            provenance_.finish();
            inlineDelegate(node, loweredModule, position);
        } else {
            provenance_.add(addNode(std::move(node), arguments), texts);
        }
    }

    NodeId addNode(Node node, ArgumentList& arguments) {
        if (!allocations_.empty()) {
            dropOutArguments(node, arguments);
        }
        node.arguments = arguments_.intern(arguments);
        for (const GraphValueId output : node.outputs) {
            graph_.values[output].producer = graph_.nodes.nextId();
        }
        return ownNodes_.emplace_back(graph_.nodes.add(std::move(node)), depth_).first;
    }

    void dropOutArguments(Node& node, ArgumentList& arguments) const {
        ArgumentList kept;
        auto input = node.inputs.begin();
        for (Argument& item : arguments) {
            if (item.kind != ArgumentKind::Tensor || !allocations_.contains(*input++)) {
                kept.push_back(std::move(item));
            }
        }
        arguments = std::move(kept);
        std::erase_if(node.inputs, [&](GraphValueId id) { return allocations_.contains(id); });
    }

    void readInput(json::Value input, GraphScope& scope, ArgumentList& arguments,
                   std::vector<GraphValueId>& tensors) {
        const auto readBody = [&](std::string_view key, json::Value graph) {
            if (key == "graph") {
                GraphScope bodyScope(graph_, symbolic_, budget_);
                GraphBoundary boundary;
                readGraph(graph, bodyScope, boundary);
            }
        };
        const std::size_t first = arguments.size();
        std::string_view name;
        json::forMembers(input, [&](std::string_view key, json::Value member) {
            if (key == "name") {
                name = json::string(member);
            } else if (key == "arg") {
                json::forMembers(member, [&](std::string_view kind, json::Value content) {
                    if (kind == "as_graph") {
                        json::forMembers(content, readBody);
                        arguments.push_back({.kind = ArgumentKind::Other});
                    } else {
                        arguments_.readItems(kind, content, scope, arguments, tensors);
                    }
                });
            }
        });
        // Each item repeats the name, so a long one in a long list must not take all memory.
        MemoryBudget(budget_).spend(arguments.size(), sizeof(Argument) + name.size());
        const int position = first == 0 ? 0 : arguments[first - 1].position + 1;
        for (Argument& item : std::span(arguments).subspan(first)) {
            item.position = position;
            item.name = name;
        }
    }

    static ProvenanceTexts readMetadata(json::Value metadata, Node& node) {
        ProvenanceTexts texts;
        json::forMembers(metadata, [&](std::string_view key, json::Value text) {
            if (!json::is(text, json::Type::string)) {
                return;
            }
            if (key == "debug_handle") {
                const auto handle = json::decimal<std::int32_t>(json::string(text));
                node.handle = handle ? std::optional(DebugHandle(*handle)) : std::nullopt;
            } else if (key == "nn_module_stack") {
                texts.moduleStack = json::string(text);
            } else if (key == "stack_trace") {
                texts.stackTrace = text.raw_json_token();
            } else if (key == "from_node") {
                texts.history = text.raw_json_token();
            } else if (key == "torch_fn" || (key == "source_fn_stack" && texts.function.empty())) {
                texts.function = calledFunction(json::string(text));
            }
        });
        return texts;
    }

    void inlineDelegate(const Node& call, std::string_view loweredModule, const char* position) {
        MemoryBudget(budget_).spend(loweredModule.size(),
                                    depth_ > 1 ? kMaxGraphNesting : kLoweredModuleCopies);
        json::Document document{std::string(loweredModule)};
        const NodeListener atCall = [&](const char* /*inner*/) { onNode_(position); };
        GraphBoundary inner{graph_.nodes.size()};
        if (const std::optional<json::Value> root = document.root()) {
            json::forMembers(*root, [&](std::string_view key, json::Value member) {
                if (key == "original_module") {
                    inner = GraphReader(method_, budget_, atCall, depth_).readProgram(member);
                }
            });
        }
        std::unordered_map<GraphValueId, GraphValueId> outer;
        for (std::size_t index = 0; index < std::min(inner.inputs.size(), call.inputs.size()); ++index) {
            outer.emplace(inner.inputs[index], call.inputs[index]);
            graph_.values[inner.inputs[index]].role = ValueRole::Computed;
        }
        for (std::size_t index = 0; index < std::min(inner.outputs.size(), call.outputs.size()); ++index) {
            outer.emplace(inner.outputs[index], call.outputs[index]);
            graph_.values[call.outputs[index]].producer = graph_.values[inner.outputs[index]].producer;
        }
        for (std::size_t index = inner.firstNode; index < graph_.nodes.size(); ++index) {
            Node& node = graph_.nodes[NodeId(index)];
            for (auto* side : {&node.inputs, &node.outputs}) {
                for (GraphValueId& id : *side) {
                    id = outer.contains(id) ? outer[id] : id;
                }
            }
        }
    }

    /// The emitter overwrites each operator's handle with its instruction's index, which in a control-flow
    /// body counts from that body's start.
    void restoreHandles() {
        for (const auto& [id, depth] : ownNodes_) {
            Node& node = graph_.nodes[id];
            if (!node.handle || node.op == "memory.view") {
                continue;
            }
            const auto entry = method_.instructions.find(InstructionId(node.handle->value()));
            const bool known = depth == depth_ + 1 && entry != method_.instructions.end() &&
                               !entry->second.isDelegate && !entry->second.handles.empty();
            node.handle = known ? std::optional(entry->second.handles.front()) : std::nullopt;
        }
    }

    RecordedMethod& method_;
    Graph& graph_;
    MemoryBudget& budget_;
    const NodeListener& onNode_;
    int depth_;
    std::vector<SymbolicExtent> symbolic_;
    /// The nodes of this document, without those of its lowered modules, each with its depth.
    std::vector<std::pair<NodeId, int>> ownNodes_;
    /// What `memory.alloc` nodes made, to be passed as out arguments.
    std::unordered_set<GraphValueId> allocations_;
    ArgumentReader arguments_{graph_, budget_};
    ProvenanceReader provenance_{graph_, budget_};
};

}  // namespace

void appendGraph(json::Value program, RecordedMethod& method, MemoryBudget& budget,
                 const NodeListener& onNode) {
    for (const GraphValueId output : GraphReader(method, budget, onNode, 0).readProgram(program).outputs) {
        method.graph.values[output].isOutput = true;
    }
}

}  // namespace etscope
