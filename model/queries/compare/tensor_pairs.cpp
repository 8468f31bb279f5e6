#include "model/queries/compare/tensor_pairs.h"

#include <algorithm>
#include <set>
#include <utility>

#include "model/records/operators/fusion.h"
#include "model/records/operators/operator_family.h"
#include "model/records/tensors/tensor_reader.h"

namespace etscope {
namespace {

using ValueNames = std::map<GraphValueId, TensorPairer::ValueName>;
using TracedGroup = std::vector<const TracedTensor*>;

std::set<std::string> modulesWithNorms(const TensorOrigins& side) {
    std::set<std::string> modules;
    for (const NodeId id : side.graph().nodes.ids()) {
        if (isBatchNormOp(side.graph().nodes[id].op)) {
            modules.insert(side.moduleOf(id));
        }
    }
    return modules;
}

/// Quantisation folds each batch norm into the layer before it, whose result then stands for the norm's.
void nameFoldedNorms(const TensorOrigins& side, const TensorOrigins& other, ValueNames& names) {
    const Graph& graph = side.graph();
    const std::set<std::string> kept = modulesWithNorms(other);
    for (const NodeId id : graph.nodes.ids()) {
        const Node& norm = graph.nodes[id];
        if (!isBatchNormOp(norm.op) || norm.inputs.empty() || norm.outputs.empty() ||
            kept.contains(side.moduleOf(id))) {
            continue;
        }
        const GraphValueId input = side.originOf(norm.inputs[0]);
        if (const std::optional<NodeId> layer = graph.values[input].producer;
            layer && canAbsorb(graph.nodes[*layer].op, norm.op)) {
            names[norm.outputs[0]] = {std::exchange(names[input], {}).node, {}, true};
        }
    }
}

ValueNames nameValues(const TensorOrigins& side, const TensorOrigins& other) {
    const Graph& graph = side.graph();
    ValueNames names;
    std::map<std::pair<std::string, std::string>, std::vector<NodeId>> namesakes;
    std::map<std::string, GraphValueId> lastResults;
    for (const NodeId id : graph.nodes.ids()) {
        if (const Node& node = graph.nodes[id]; !node.outputs.empty() && !side.onlyConverts(node)) {
            namesakes[{side.moduleOf(id), operatorFamily(node.op)}].push_back(id);
            lastResults[side.moduleOf(id)] = node.outputs[0];
        }
    }
    for (const auto& [name, nodes] : namesakes) {
        for (int place = 0; place < std::ssize(nodes); ++place) {
            const std::vector<GraphValueId>& results = graph.nodes[nodes[place]].outputs;
            for (std::size_t result = 0; result < results.size(); ++result) {
                // A linear layer that was decomposed works on a flattened batch.
                const std::string shape =
                    name.second == "linear" ? "" : formatShape(graph.values[results[result]].type.shape);
                names[results[result]].node = {name.first, name.second, place, static_cast<int>(nodes.size()),
                                               result,     shape};
            }
        }
    }
    int inputs = 0;
    for (const GraphValueId id : graph.values.ids()) {
        if (graph.values[id].role == ValueRole::Input) {
            names[id].node = {"", "input", inputs++, 0, 0, formatShape(graph.values[id].type.shape)};
        }
    }
    for (const auto& [module, result] : lastResults) {
        names[result].resultOf = module;
    }
    if (!other.graph().nodes.empty()) {
        nameFoldedNorms(side, other, names);
    }
    return names;
}

RunTensors resultsAmong(const RunTensors& run, UnpairedCounts& unpaired) {
    RunTensors results;
    for (const LoggedTensor* tensor : run) {
        if (tensor->role == LoggedRole::Output || tensor->role == LoggedRole::MethodOutput) {
            results.push_back(tensor);
        } else {
            ++unpaired[tensor->role == LoggedRole::Input            ? Unpaired::CallInput
                       : tensor->role == LoggedRole::InsideDelegate ? Unpaired::InsideDelegate
                                                                    : Unpaired::RoleUnknown];
        }
    }
    return results;
}

/// Calls `visit` with the two sides' tensors of each key that both have. `keyOf` returns an optional.
template <typename KeyOf, typename Visitor>
void forCommonGroups(const std::array<TracedGroup, 2>& sides, const KeyOf& keyOf, const Visitor& visit) {
    using Key = typename decltype(keyOf(0, TracedTensor()))::value_type;
    std::map<Key, std::array<TracedGroup, 2>> groups;
    for (const std::size_t side : {0U, 1U}) {
        for (const TracedTensor* tensor : sides[side]) {
            if (const std::optional<Key> key = keyOf(side, *tensor)) {
                groups[*key][side].push_back(tensor);
            }
        }
    }
    for (const auto& [key, group] : groups) {
        if (!group[0].empty() && !group[1].empty()) {
            visit(group);
        }
    }
}

/// Unscaled integers are never held against real numbers.
std::string comparableTypeOf(const TracedTensor& tensor) {
    return tensor.scale || isFloatingPoint(tensor.logged->layout.dtype) ? "" : tensor.logged->layout.dtype;
}

constexpr std::string_view kLastOfModule =
    "The two builds ran different operators here, so the module's last tensors of this shape were compared.";
constexpr std::string_view kFoldedNorm =
    "One build has no batch norm here, so it is assumed to be folded into the layer before it.";

class RunPairer {
public:
    RunPairer(const std::array<ValueNames, 2>& names, const std::array<TracedGroup, 2>& sides)
        : names_(names), sides_(sides) {}

    void pairByNode() {
        const auto nodeOf = [&](std::size_t side, const TracedTensor& tensor) {
            const std::optional<TensorPairer::NodeKey>& node = nameOf(side, tensor).node;
            return node ? std::optional(std::tuple(*node, comparableTypeOf(tensor),
                                                   elementCount(tensor.logged->layout.sizes)))
                        : std::nullopt;
        };
        forCommonGroups(sides_, nodeOf, [&](const auto& group) {
            const bool folded = nameOf(0, *group[0][0]).isFoldedNorm || nameOf(1, *group[1][0]).isFoldedNorm;
            pairCopies(group, folded ? kFoldedNorm : "");
        });
        const auto moduleOf = [&](std::size_t side, const TracedTensor& tensor) {
            const std::string& module = nameOf(side, tensor).resultOf;
            return module.empty() || settled_.contains(&tensor)
                       ? std::nullopt
                       : std::optional(
                             std::tuple(module, comparableTypeOf(tensor), tensor.logged->layout.sizes));
        };
        forCommonGroups(sides_, moduleOf, [&](const auto& group) { pairCopies(group, kLastOfModule); });
    }

    void pairByOperator() {
        const auto placeOf = [](std::size_t /*side*/, const TracedTensor& tensor) {
            const LoggedTensor& logged = *tensor.logged;
            return tensor.scale ? std::nullopt
                                : std::optional(std::tuple(logged.role, logged.subject.module,
                                                           logged.layout.sizes, comparableTypeOf(tensor)));
        };
        const auto opOf = [](const TracedTensor* tensor) { return tensor->logged->op; };
        const auto pairInOrder = [&](const std::array<TracedGroup, 2>& group) {
            for (std::size_t index = 0; group[0].size() == group[1].size() && index < group[0].size();
                 ++index) {
                pairUntraced(group[0][index], group[1][index], {});
            }
        };
        forCommonGroups(sides_, placeOf, [&](const std::array<TracedGroup, 2>& group) {
            if (std::ranges::equal(group[0], group[1], {}, opOf, opOf)) {
                pairInOrder(group);
            } else if (group[0].back()->logged->subject.module.value_or("").empty()) {
                // The root's tensors lie all over the model, so its last ones need not correspond.
                forCommonGroups(
                    group,
                    [&](std::size_t /*side*/, const TracedTensor& tensor) {
                        return std::optional(opOf(&tensor));
                    },
                    pairInOrder);
            } else {
                pairUntraced(group[0].back(), group[1].back(), kLastOfModule);
            }
        });
    }

    void finish(RunPairs& run) {
        for (const std::size_t side : {0U, 1U}) {
            for (const TracedTensor* tensor : sides_[side]) {
                const auto found = settled_.find(tensor);
                if (found == settled_.end() || found->second) {
                    const bool mayBeQuantized =
                        !tensor->origin && isNarrowInteger(tensor->logged->layout.dtype);
                    ++(side == 0 ? run.base : run.changed)[found != settled_.end() ? Unpaired::Repeat
                                                           : mayBeQuantized        ? Unpaired::NoScale
                                                                                   : Unpaired::NoCounterpart];
                }
            }
        }
        run.pairs = std::move(pairs_);
        std::ranges::sort(run.pairs, {}, [](const TensorPair& pair) { return pair.changed.logged->id; });
    }

private:
    const TensorPairer::ValueName& nameOf(std::size_t side, const TracedTensor& tensor) const {
        static const TensorPairer::ValueName none;
        const auto found = tensor.origin ? names_[side].find(*tensor.origin) : names_[side].end();
        return found == names_[side].end() ? none : found->second;
    }

    void add(const TracedTensor* base, const TracedTensor* changed, std::string_view doubt) {
        pairs_.push_back({*base, *changed, doubt});
        settled_[base] = false;
        settled_[changed] = false;
    }

    /// A result may be logged again after each conversion. The last copy holds all of its rounding.
    void pairCopies(const std::array<TracedGroup, 2>& group, std::string_view doubt) {
        const auto typeOf = [](const TracedTensor* tensor) { return tensor->logged->layout.dtype; };
        if (std::ranges::equal(group[0], group[1], {}, typeOf, typeOf)) {
            for (std::size_t index = 0; index < group[0].size(); ++index) {
                add(group[0][index], group[1][index], doubt);
            }
            return;
        }
        for (const TracedGroup& copies : group) {
            for (const TracedTensor* copy : copies) {
                settled_[copy] = true;
            }
        }
        add(group[0].back(), group[1].back(), doubt);
    }

    /// Where both nodes are known, they have been found to differ.
    void pairUntraced(const TracedTensor* base, const TracedTensor* changed, std::string_view doubt) {
        if (!(base->origin && changed->origin) && !settled_.contains(base) && !settled_.contains(changed)) {
            add(base, changed, doubt);
        }
    }

    const std::array<ValueNames, 2>& names_;
    const std::array<TracedGroup, 2>& sides_;
    std::vector<TensorPair> pairs_;
    /// True for a copy of a tensor that is in a pair.
    std::map<const TracedTensor*, bool> settled_;
};

}  // namespace

TensorPairer::TensorPairer(const TensorOrigins& base, const TensorOrigins& changed)
    : origins_{&base, &changed} {
    names_[0] = nameValues(base, changed);
    names_[1] = nameValues(changed, base);
}

RunPairs TensorPairer::pair(const RunTensors& base, const RunTensors& changed) const {
    RunPairs run;
    std::array<std::vector<TracedTensor>, 2> traced;
    std::array<TracedGroup, 2> usable;
    for (const std::size_t side : {0U, 1U}) {
        UnpairedCounts& unpaired = side == 0 ? run.base : run.changed;
        traced[side] = origins_[side]->trace(resultsAmong(side == 0 ? base : changed, unpaired));
        for (const TracedTensor& tensor : traced[side]) {
            if (!tensor.logged->statistics || tensor.lacksScale) {
                ++unpaired[tensor.lacksScale ? Unpaired::NoScale : Unpaired::Unreadable];
            } else {
                usable[side].push_back(&tensor);
            }
        }
    }
    RunPairer pairer(names_, usable);
    pairer.pairByNode();
    pairer.pairByOperator();
    pairer.finish(run);
    return run;
}

}  // namespace etscope
