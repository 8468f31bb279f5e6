#include "model/loading/labels/kernel_links.h"

#include <algorithm>
#include <bitset>
#include <set>
#include <unordered_map>

#include "model/loading/labels/true_shapes.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// More nodes of one kind are not told apart, which bounds the work.
constexpr std::size_t kMostRivalNodes = 512;

/// Splits nodes in graph order at each point where all later ones depend on all earlier ones. Only the order
/// of these stages is sure to survive lowering.
std::vector<std::vector<NodeId>> dependentStages(const Graph& graph, const std::vector<NodeId>& nodes) {
    using Ancestors = std::bitset<kMostRivalNodes>;
    const std::size_t first = nodes.front().index();
    std::vector<Ancestors> reached(nodes.back().index() + 1 - first);
    // For each of `nodes`, how many of the leading ones it depends on.
    std::vector<std::size_t> follows;
    for (std::size_t index = 0; index < reached.size(); ++index) {
        for (const GraphValueId input : graph.nodes[NodeId(first + index)].inputs) {
            const std::optional<NodeId> producer = graph.values[input].producer;
            if (producer && producer->index() >= first && producer->index() < first + index) {
                reached[index] |= reached[producer->index() - first];
            }
        }
        if (nodes[follows.size()].index() == first + index) {
            std::size_t count = 0;
            while (reached[index][count]) {
                ++count;
            }
            reached[index].set(follows.size());
            follows.push_back(count);
        }
    }
    std::vector<std::vector<NodeId>> stages;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (std::ranges::min(std::span(follows).subspan(i)) >= i) {
            stages.emplace_back();
        }
        stages.back().push_back(nodes[i]);
    }
    return stages;
}

class KernelLinker {
public:
    KernelLinker(const ExportedMethod& method, const KernelNames& kernels)
        : method_(method), graph_(method.graph()), kernels_(kernels), taken_(graph_.nodes.size()) {}

    KernelLinks link() {
        for (const auto& kernel : kernels_) {
            links_.emplace_hint(links_.end(), kernel.first, KernelLink());
        }
        if (graph_.nodes.empty()) {
            return std::move(links_);
        }
        survey();
        Rivalries byHandle;
        Rivalries withoutHandle;
        std::map<DebugHandle, std::vector<InstructionId>> renamed;
        for (const auto& [id, name] : kernels_) {
            const std::span<const DebugHandle> handles = method_.handlesOf(id);
            std::vector<NodeId> nodes =
                handles.empty() ? unmappedNodes(name) : nodesRunBy(name, graph_, method_.nodesWith(handles));
            if (nodes.empty() && !handles.empty()) {
                renamed[handles.front()].push_back(id);
            } else if (!nodes.empty() && nodes.size() <= kMostRivalNodes) {
                (handles.empty() ? withoutHandle : byHandle)[closestInShape(id, std::move(nodes))].push_back(
                    id);
            }
        }
        settle(byHandle);
        for (const auto& [handle, kernels] : renamed) {
            linkReplacement(handle, kernels);
        }
        settle(withoutHandle);
        return std::move(links_);
    }

private:
    /// The kernels that may each run any of the same nodes.
    using Rivalries = std::map<std::vector<NodeId>, std::vector<InstructionId>>;

    void survey() {
        for (const auto& [id, recorded] : method_.record()->instructions) {
            partitioned_ = partitioned_ || recorded.isDelegate;
            for (const DebugHandle handle : recorded.handles) {
                std::optional<InstructionId>& call = soleCalls_.try_emplace(handle, id).first->second;
                if (call != id || !recorded.isDelegate) {
                    call.reset();
                }
            }
        }
        branches_ = std::ranges::any_of(graph_.nodes, [](const Node& node) {
            return node.op == "higher_order.cond" || node.op == "higher_order.map_impl" ||
                   node.op == "higher_order.scan";
        });
        if (const ProgramMethod* program = method_.program()) {
            for (const InstructionId id : program->instructions.ids()) {
                for (const ProgramTensorId output : program->instructions[id].outputs) {
                    writers_.emplace(output, id);
                }
            }
        }
    }

    /// Lowering adds copies that write state back, and kernels like a body's own that steer a loop.
    std::vector<NodeId> unmappedNodes(std::string_view kernel) const {
        const std::span<const NodeId> nodes = method_.unmappedNodesFor(kernel);
        const bool mayBeAdded = kernelStem(kernel) == "copy" || branches_;
        return mayBeAdded || nodes.size() > kMostRivalNodes ? std::vector<NodeId>()
                                                            : std::vector(nodes.begin(), nodes.end());
    }

    /// All inputs count for most, then the result, then the first input's length, which packing keeps.
    int likeness(const Instruction& kernel, const Node& node) const {
        const auto& tensors = method_.program()->tensors;
        const auto same = [&](ProgramTensorId tensor, GraphValueId value) {
            const TensorType& type = graph_.values[value].type;
            return tensors[tensor].type.dtype == type.dtype &&
                   canBeTheSame(tensors[tensor].type.shape, type.shape);
        };
        int likeness = std::ranges::equal(kernel.inputs, node.inputs, same) ? 4 : 0;
        if (!kernel.outputs.empty() && !node.outputs.empty() && same(kernel.outputs[0], node.outputs[0])) {
            likeness += 2;
        }
        if (!kernel.inputs.empty() && !node.inputs.empty()) {
            const Shape& own = tensors[kernel.inputs[0]].type.shape;
            const Shape& other = graph_.values[node.inputs[0]].type.shape;
            likeness += !own.empty() && !other.empty() && own[0].size == other[0].size ? 1 : 0;
        }
        return likeness;
    }

    std::vector<NodeId> closestInShape(InstructionId id, std::vector<NodeId> nodes) const {
        if (const Instruction* kernel = method_.instruction(id); kernel != nullptr && nodes.size() > 1) {
            const auto likenessOf = [&](NodeId node) { return likeness(*kernel, graph_.nodes[node]); };
            const int best = likenessOf(std::ranges::max(nodes, {}, likenessOf));
            std::erase_if(nodes, [&](NodeId node) { return likenessOf(node) < best; });
        }
        return nodes;
    }

    /// The plain cases go first, since each link helps to tell the nodes that it feeds.
    void settle(const Rivalries& rivalries) {
        for (const bool plain : {true, false}) {
            for (const auto& [nodes, kernels] : rivalries) {
                if (plain == (nodes.size() == 1)) {
                    settle(nodes, kernels);
                }
            }
        }
    }

    void settle(std::vector<NodeId> nodes, std::vector<InstructionId> kernels) {
        const auto isTaken = [&](NodeId node) { return taken_[node.index()]; };
        std::erase_if(nodes, isTaken);
        for (const auto step : {&KernelLinker::linkByFeeders, &KernelLinker::linkByFeedingCalls}) {
            if (nodes.size() > 1 && kernels.size() <= nodes.size() && method_.program() != nullptr) {
                (this->*step)(nodes, kernels);
                std::erase_if(nodes, isTaken);
                std::erase_if(kernels, [&](InstructionId id) { return !links_[id].nodes.empty(); });
            }
        }
        if (kernels.empty()) {
            return;
        }
        if (nodes.size() != kernels.size()) {
            // One node for several kernels would read as a link.
            for (const InstructionId id : kernels) {
                links_[id].nodes = nodes.size() > 1 ? nodes : std::vector<NodeId>();
            }
            return;
        }
        auto kernel = kernels.begin();
        if (!partitioned_ || areTwins(kernels)) {
            for (const NodeId node : nodes) {
                take(*kernel++, node);
            }
            return;
        }
        for (const std::vector<NodeId>& stage : dependentStages(graph_, nodes)) {
            for (const NodeId node : stage) {
                taken_[node.index()] = stage.size() == 1;
                links_[*kernel++].nodes = stage;
            }
        }
    }

    /// Kernels of one handle that wait for the same instructions become ready together, and keep their order.
    bool areTwins(const std::vector<InstructionId>& kernels) const {
        if (method_.program() == nullptr || method_.handlesOf(kernels.front()).empty()) {
            return false;
        }
        const std::set<InstructionId> writers = writersOf(kernels.front());
        return std::ranges::all_of(kernels, [&](InstructionId id) { return writersOf(id) == writers; });
    }

    std::set<InstructionId> writersOf(InstructionId kernel) const {
        std::set<InstructionId> writers;
        for (const ProgramTensorId input : method_.instruction(kernel)->inputs) {
            const ProgramTensorId base = method_.program()->tensors[input].viewOf.value_or(input);
            if (const auto writer = writers_.find(base); writer != writers_.end()) {
                writers.insert(writer->second);
            }
        }
        return writers;
    }

    /// The nodes, as far as they are linked by now, whose results the kernel reads.
    std::set<NodeId> feedersOf(const Instruction& kernel) const {
        std::set<NodeId> feeders;
        for (const ProgramTensorId input : kernel.inputs) {
            const auto writer = writers_.find(input);
            const auto link = writer != writers_.end() ? links_.find(writer->second) : links_.end();
            if (link != links_.end() && link->second.nodes.size() == 1) {
                feeders.insert(link->second.nodes.front());
            }
        }
        return feeders;
    }

    std::set<NodeId> feedersOf(const Node& node) const {
        std::set<NodeId> feeders;
        for (const GraphValueId input : node.inputs) {
            if (const auto producer = graph_.values[input].producer; producer && taken_[producer->index()]) {
                feeders.insert(*producer);
            }
        }
        return feeders;
    }

    /// Links each kernel and node that are alone in having their feeders.
    void linkByFeeders(const std::vector<NodeId>& nodes, const std::vector<InstructionId>& kernels) {
        std::map<std::set<NodeId>, std::pair<std::vector<NodeId>, std::vector<InstructionId>>> fed;
        for (const NodeId node : nodes) {
            fed[feedersOf(graph_.nodes[node])].first.push_back(node);
        }
        for (const InstructionId id : kernels) {
            fed[feedersOf(*method_.instruction(id))].second.push_back(id);
        }
        // A kernel that fits no node shows that lowering rewired them.
        if (std::ranges::any_of(fed, [](const auto& entry) { return entry.second.first.empty(); })) {
            return;
        }
        for (const auto& [feeders, pair] : fed) {
            if (pair.first.size() == 1 && pair.second.size() == 1) {
                take(pair.second.front(), pair.first.front());
            }
        }
    }

    /// Links a node to the only kernel that reads from the delegate calls that compute the node's inputs.
    void linkByFeedingCalls(const std::vector<NodeId>& nodes, const std::vector<InstructionId>& kernels) {
        if (nodes.size() != kernels.size()) {
            return;
        }
        std::vector<std::set<InstructionId>> writers;
        std::ranges::transform(kernels, std::back_inserter(writers),
                               [&](InstructionId id) { return writersOf(id); });
        std::map<InstructionId, std::vector<NodeId>> claims;
        for (const NodeId node : nodes) {
            const std::set<InstructionId> calls = callsFeeding(graph_.nodes[node]);
            const auto fits = [&](const std::set<InstructionId>& own) {
                return std::ranges::includes(own, calls);
            };
            if (!calls.empty() && std::ranges::count_if(writers, fits) == 1) {
                claims[kernels[std::ranges::find_if(writers, fits) - writers.begin()]].push_back(node);
            }
        }
        for (const auto& [kernel, claimants] : claims) {
            if (claimants.size() == 1) {
                take(kernel, claimants.front());
            }
        }
    }

    std::set<InstructionId> callsFeeding(const Node& node) const {
        std::set<InstructionId> calls;
        for (const GraphValueId input : node.inputs) {
            const std::optional<NodeId> producer = graph_.values[input].producer;
            const std::optional<DebugHandle> handle =
                producer ? graph_.nodes[*producer].handle : std::nullopt;
            const auto call = handle ? soleCalls_.find(*handle) : soleCalls_.end();
            if (call != soleCalls_.end() && call->second) {
                calls.insert(*call->second);
            }
        }
        return calls;
    }

    /// A kernel of another name, or of none, runs its handle's only operator if nothing else can.
    void linkReplacement(DebugHandle handle, const std::vector<InstructionId>& kernels) {
        std::vector<NodeId> nodes = method_.nodesWith({&handle, 1});
        const bool isAlone = nodes.size() == 1;
        std::erase_if(nodes, [&](NodeId node) {
            return taken_[node.index()] || (!isAlone && isQuantizeOp(graph_.nodes[node].op));
        });
        if (kernels.size() == 1 && nodes.size() == 1 && !method_.isDelegated(handle)) {
            take(kernels.front(), nodes.front());
        }
    }

    void take(InstructionId kernel, NodeId node) {
        links_[kernel].nodes = {node};
        taken_[node.index()] = true;
    }

    const ExportedMethod& method_;
    const Graph& graph_;
    const KernelNames& kernels_;
    std::vector<bool> taken_;
    std::unordered_map<ProgramTensorId, InstructionId> writers_;
    /// The delegate call that lists a handle, unless another instruction does too.
    std::unordered_map<DebugHandle, std::optional<InstructionId>> soleCalls_;
    KernelLinks links_;
    bool partitioned_ = false;
    bool branches_ = false;
};

}  // namespace

KernelNames listedKernels(const ExportedMethod& method) {
    KernelNames kernels;
    if (const ProgramMethod* program = method.program()) {
        for (const InstructionId id : program->instructions.ids()) {
            if (program->instructions[id].kind == InstructionKind::Kernel) {
                kernels.emplace_hint(kernels.end(), id, program->instructions[id].op);
            }
        }
    } else if (method.record() != nullptr) {
        for (const auto& [id, recorded] : method.record()->instructions) {
            if (!recorded.isDelegate) {
                kernels.emplace_hint(kernels.end(), id, "");
            }
        }
    }
    return kernels;
}

KernelLinks linkKernels(const ExportedMethod& method, const KernelNames& kernels) {
    return KernelLinker(method, kernels).link();
}

}  // namespace etscope
