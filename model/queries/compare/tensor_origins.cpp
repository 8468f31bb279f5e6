#include "model/queries/compare/tensor_origins.h"

#include <algorithm>

#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/work/node_calls.h"
#include "model/records/operators/fusion.h"
#include "model/records/operators/operator_names.h"
#include "model/records/tensors/tensor_reader.h"

namespace etscope {
namespace {

bool isLoggedAs(const TensorType& type, const RawTensor& logged) {
    return type.dtype == logged.dtype &&
           std::ranges::equal(type.shape, logged.sizes, [](Extent extent, std::int64_t size) {
               return extent.kind != Extent::Kind::Exact || extent.size == size;
           });
}

}  // namespace

TensorOrigins::TensorOrigins(const Profile& profile, MethodId method, const Progress& progress)
    : profile_(profile),
      method_(method),
      graph_(typedGraph(profile, method)),
      quantizations_(quantizationsOf(graph_)) {
    const NodeCalls calls = nodeCalls(profile, method, progress);
    IdVector<GraphValueId, int> outsideReaders(graph_.values.size());
    for (const NodeId id : graph_.nodes.ids()) {
        for (const GraphValueId input : graph_.nodes[id].inputs) {
            const std::optional<NodeId> producer = graph_.values[input].producer;
            outsideReaders[input] += producer && calls[*producer] != calls[id] ? 1 : 0;
        }
    }
    for (const GraphValueId id : graph_.values.ids()) {
        const GraphValue& value = graph_.values[id];
        const std::optional<InstructionId> call = value.producer ? calls[*value.producer] : std::nullopt;
        if (call && (value.isOutput || outsideReaders[id] > 0)) {
            callResults_[*call].push_back(id);
        }
    }
}

const std::string& TensorOrigins::moduleOf(NodeId node) const {
    const Catalog& catalog = profile_.catalog();
    const NodeRow* row = graphNodes(profile_, method_).find(node);
    const bool isKnown = row != nullptr && row->module && catalog.modules.contains(*row->module);
    return catalog.modules[isKnown ? *row->module : catalog.methods[method_].root].path;
}

bool TensorOrigins::onlyConverts(const Node& node) const {
    if (node.inputs.empty() || node.outputs.empty()) {
        return false;
    }
    const std::string_view name = nodeStem(node.op);
    if (name == "_to_dim_order_copy" || name == "_to_copy") {
        return isFloatingPoint(graph_.values[node.inputs[0]].type.dtype) &&
               isFloatingPoint(graph_.values[node.outputs[0]].type.dtype);
    }
    return passesValuesOn(node.op) || name.ends_with("quantize_affine") || name == "view_copy" ||
           name.ends_with("squeeze_copy");
}

GraphValueId TensorOrigins::originOf(GraphValueId value) const {
    // The order keeps a damaged session from leading in a circle.
    NodeId before = graph_.nodes.nextId();
    for (std::optional<NodeId> node = graph_.values[value].producer;
         node && *node < before && onlyConverts(graph_.nodes[*node]); node = graph_.values[value].producer) {
        before = *node;
        value = graph_.nodes[*node].inputs[0];
    }
    return value;
}

std::vector<GraphValueId> TensorOrigins::candidatesOf(const LoggedTensor& tensor,
                                                      std::size_t position) const {
    std::vector<GraphValueId> values;
    if (!tensor.subject.op || !tensor.subject.instruction) {
        return values;
    }
    if (const std::optional<NodeId> node = profile_.catalog().operators[*tensor.subject.op].node;
        node && graph_.nodes.contains(*node)) {
        if (const std::vector<GraphValueId>& results = graph_.nodes[*node].outputs;
            position < results.size()) {
            values.push_back(results[position]);
        }
    } else if (const auto results = callResults_.find(*tensor.subject.instruction);
               results != callResults_.end()) {
        values = results->second;
    }
    std::erase_if(values,
                  [&](GraphValueId value) { return !isLoggedAs(graph_.values[value].type, tensor.layout); });
    return values;
}

TracedTensor TensorOrigins::traceAs(const LoggedTensor& tensor, std::optional<GraphValueId> value) const {
    TracedTensor traced{&tensor};
    const auto quantized = value ? quantizations_.find(*value) : quantizations_.end();
    traced.origin = value ? std::optional(originOf(*value)) : std::nullopt;
    if (quantized != quantizations_.end() && quantized->second.scale && quantized->second.zeroPoint) {
        traced.scale = {*quantized->second.scale, static_cast<double>(*quantized->second.zeroPoint)};
    } else {
        traced.lacksScale = quantized != quantizations_.end() ||
                            (isNarrowInteger(tensor.layout.dtype) && !quantizations_.empty());
    }
    return traced;
}

std::vector<TracedTensor> TensorOrigins::trace(const RunTensors& results) const {
    std::vector<TracedTensor> traced;
    std::size_t position = 0;
    for (const LoggedTensor* tensor : results) {
        const bool sameCall =
            !traced.empty() && traced.back().logged->subject.instruction == tensor->subject.instruction;
        position = sameCall ? position + 1 : 0;
        std::vector<GraphValueId> candidates = candidatesOf(*tensor, position);
        traced.push_back(
            traceAs(*tensor, candidates.size() == 1 ? std::optional(candidates[0]) : std::nullopt));
        traced.back().candidates = std::move(candidates);
    }
    return traced;
}

}  // namespace etscope
