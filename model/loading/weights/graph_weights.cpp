#include "model/loading/weights/graph_weights.h"

#include <algorithm>

#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// Real chains have two or three nodes.
constexpr int kMostPreparingSteps = 32;

bool convertsQuantised(const Node& node) {
    return isQuantizeOp(node.op) || node.op.starts_with("torchao.");
}

}  // namespace

GraphWeights::GraphWeights(const Graph& graph) : graph_(graph), prepares_(graph.nodes.size()) {
    for (const NodeId id : graph.nodes.ids()) {
        bool prepares = !graph.nodes[id].inputs.empty();
        for (const GraphValueId input : graph.nodes[id].inputs) {
            const GraphValue& value = graph.values[input];
            if (value.isWeight()) {
                byName_.emplace(value.weightName, &value);
            } else if (value.producer && onlyPrepares(*value.producer)) {
                firstReader_.emplace(*value.producer, id);
            } else {
                prepares = false;
            }
        }
        prepares_[id.index()] = prepares;
    }
}

std::vector<ReadWeight> GraphWeights::readBy(NodeId node) const {
    std::vector<ReadWeight> found;
    int stepsLeft = kMostPreparingSteps;
    const auto visit = [&](const auto& self, const Node& reader, bool isScale) -> void {
        for (const GraphValueId& input : reader.inputs) {
            const GraphValue& value = graph_.values[input];
            const bool scales = isScale || (&input != &reader.inputs.front() && convertsQuantised(reader));
            if (value.isWeight()) {
                found.push_back({&value, scales});
            } else if (value.producer && onlyPrepares(*value.producer) && stepsLeft-- > 0) {
                self(self, graph_.nodes[*value.producer], scales);
            }
        }
    };
    visit(visit, graph_.nodes[node], false);
    return found;
}

NodeId GraphWeights::layerOf(NodeId node) const {
    for (int step = 0; step < kMostPreparingSteps && convertsQuantised(graph_.nodes[node]); ++step) {
        const auto reader = firstReader_.find(node);
        node = reader != firstReader_.end() ? reader->second : node;
    }
    return node;
}

const GraphValue* GraphWeights::named(std::string_view name) const {
    const auto found = byName_.find(name);
    return found != byName_.end() && !name.empty() ? found->second : nullptr;
}

}  // namespace etscope
