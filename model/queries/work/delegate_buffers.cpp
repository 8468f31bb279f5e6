#include "model/queries/work/delegate_buffers.h"

#include <algorithm>

#include "model/queries/graph/typed_graph.h"
#include "model/queries/work/node_calls.h"
#include "model/records/graph/work.h"
#include "model/records/operators/fusion.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

using HeldTensorId = Id<struct HeldTensorTag>;

/// The memory behind one or more values of the graph.
struct HeldTensor {
    TensorType type;
    std::optional<NodeId> writer;
    std::optional<NodeId> lastReader;
    /// It is a weight, or is computed from weights alone.
    bool isConstant = false;
    /// Something outside its writer's call reads it.
    bool leavesCall = false;
    /// Several nodes read it, so that none can change it in passing.
    bool isShared = false;
};

class DelegateBufferEstimator {
public:
    DelegateBufferEstimator(const Graph& graph, const NodeCalls& calls)
        : graph_(graph), calls_(calls), holderOf_(graph.values.size()), readers_(graph.values.size()) {
        for (const GraphValueId id : graph.values.ids()) {
            const GraphValue& value = graph.values[id];
            holderOf_[id] = held_.add({.type = value.type,
                                       .writer = value.producer,
                                       .isConstant = value.isWeight(),
                                       .leavesCall = value.isOutput});
        }
        for (const NodeId id : graph.nodes.ids()) {
            for (const GraphValueId input : graph.nodes[id].inputs) {
                HeldTensor& tensor = held_[holderOf_[input]];
                tensor.isShared = ++readers_[input] > 1;
                tensor.leavesCall =
                    tensor.leavesCall || (tensor.writer && calls[*tensor.writer] != calls[id]);
            }
        }
    }

    DelegateBuffers estimate(const Progress& progress) {
        DelegateBuffers buffers{IdVector<NodeId, DelegatedNode>(graph_.nodes.size())};
        for (const NodeId id : graph_.nodes.ids()) {
            progress.stopIfCancelled();
            if (const std::optional<InstructionId> call = calls_[id]) {
                buffers.calls.try_emplace(*call);
                buffers.nodes[id].isFolded = foldAway(id);
            }
        }
        // Only now is each tensor's type final.
        for (const NodeId id : graph_.nodes.ids()) {
            progress.stopIfCancelled();
            const Node& node = graph_.nodes[id];
            if (!calls_[id]) {
                continue;
            }
            buffers.nodes[id].bytesMoved =
                bytesMovedBy(node.op, heldTypes(node.inputs), heldTypes(node.outputs));
            for (const GraphValueId input : node.inputs) {
                std::optional<NodeId>& lastReader = held_[holderOf_[input]].lastReader;
                lastReader = buffers.nodes[id].isFolded ? lastReader : id;
            }
        }
        findPeaks(buffers);
        return buffers;
    }

private:
    /// If the node needs no pass over memory, lets its result share its input's.
    bool foldAway(NodeId id) {
        const Node& node = graph_.nodes[id];
        if (node.inputs.empty() || node.outputs.empty()) {
            return false;
        }
        HeldTensor& source = held_[holderOf_[node.inputs[0]]];
        HeldTensor& result = held_[holderOf_[node.outputs[0]]];
        const bool isLocal = source.writer && calls_[*source.writer] == calls_[id];
        const bool sameSize = elementsOf(source.type.shape) == elementsOf(result.type.shape);
        const std::string_view name = nodeStem(node.op);
        if (std::ranges::all_of(node.inputs,
                                [&](GraphValueId in) { return held_[holderOf_[in]].isConstant; }) &&
            (needsNoWork(node.op) || name.starts_with("dequantize_"))) {
            result.isConstant = true;
            result.type.dtype = holdsFourBits(node) ? "qint4" : source.type.dtype;
            return true;
        }
        if (name.starts_with("quantize_") || isFusableOp(node.op)) {
            if (!isLocal || source.isShared || source.leavesCall ||
                (isFusableOp(node.op) && !canAbsorb(graph_.nodes[*source.writer].op, node.op))) {
                return false;
            }
            source.type.dtype = result.type.dtype;
        } else if (name.starts_with("dequantize_") ? result.leavesCall
                                                   : !needsNoWork(node.op) || !sameSize || reorders(name)) {
            return false;
        }
        source.leavesCall = source.leavesCall || (result.leavesCall && isLocal);
        source.isShared = source.isShared || result.isShared;
        holderOf_[node.outputs[0]] = holderOf_[node.inputs[0]];
        return true;
    }

    static bool reorders(std::string_view name) {
        return name.starts_with("permute") || name.starts_with("transpose") || name == "t_copy";
    }

    /// The graph gives such weights a byte each, and backends pack them.
    bool holdsFourBits(const Node& dequantize) const {
        const auto limit = [&](std::string_view name) {
            const std::span<const Argument> items = argumentNamed(graph_.argumentsOf(dequantize), name);
            return items.empty() ? std::nullopt : items.front().integer;
        };
        return limit("quant_max") == 7 || (limit("quant_max") == 15 && limit("quant_min") == 0);
    }

    /// A result that nothing reads, such as a pooling's indices, is never computed.
    std::vector<TensorType> heldTypes(const std::vector<GraphValueId>& values) const {
        std::vector<TensorType> types;
        for (const GraphValueId value : values) {
            if (readers_[value] > 0 || graph_.values[value].isOutput) {
                types.push_back({held_[holderOf_[value]].type.dtype, graph_.values[value].type.shape});
            }
        }
        return types;
    }

    void findPeaks(DelegateBuffers& buffers) const {
        std::map<InstructionId, std::map<NodeId, std::int64_t>> changes;
        std::map<InstructionId, Tally> totals;
        for (const HeldTensor& tensor : held_) {
            const std::optional<InstructionId> call = tensor.writer ? calls_[*tensor.writer] : std::nullopt;
            if (!call || !tensor.lastReader || tensor.isConstant || tensor.leavesCall) {
                continue;
            }
            const Tally bytes = bytesOf(tensor.type);
            Tally& total = totals[*call];
            total = total + bytes;
            // No partial sum can overflow while the total does not.
            if (total.known()) {
                changes[*call][*tensor.writer] += bytes.count;
                changes[*call][tensor.lastReader->next()] -= bytes.count;
            }
        }
        for (const auto& [call, total] : totals) {
            LiveActivations& live = buffers.calls[call];
            live.peakBytes.kind = total.kind;
            std::int64_t bytes = 0;
            for (const auto& [node, change] : changes[call]) {
                bytes += change;
                if (total.known() && bytes > live.peakBytes.count) {
                    live = {{bytes, total.kind}, node};
                }
            }
        }
    }

    const Graph& graph_;
    const NodeCalls& calls_;
    IdVector<HeldTensorId, HeldTensor> held_;
    IdVector<GraphValueId, HeldTensorId> holderOf_;
    IdVector<GraphValueId, int> readers_;
};

}  // namespace

const DelegateBuffers& delegateBuffers(const Profile& profile, MethodId method, const Progress& progress) {
    auto& cache = profile.cache<std::map<MethodId, DelegateBuffers>>();
    if (const auto kept = cache.find(method); kept != cache.end()) {
        return kept->second;
    }
    const NodeCalls calls = nodeCalls(profile, method, progress);
    return cache[method] = DelegateBufferEstimator(typedGraph(profile, method), calls).estimate(progress);
}

}  // namespace etscope
