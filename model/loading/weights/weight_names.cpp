#include "model/loading/weights/weight_names.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "model/base/module_path.h"
#include "model/loading/labels/attribution.h"

namespace etscope {
namespace {

/// What no change of layout alters: the extents above 1, in ascending order.
using WeightForm = std::vector<std::int64_t>;

WeightForm formOfWeight(const TensorType& type) {
    WeightForm form;
    for (const Extent& extent : type.shape) {
        if (extent.size != 1) {
            form.push_back(extent.size);
        }
    }
    std::ranges::sort(form);
    return form;
}

/// Wraps around for absurd shapes, which only a damaged file holds.
std::uint64_t elementsOfWeight(const TensorType& type) {
    return std::accumulate(
        type.shape.begin(), type.shape.end(), std::uint64_t{1},
        [](std::uint64_t count, Extent extent) { return count * static_cast<std::uint64_t>(extent.size); });
}

const TensorType& largestWeightOf(const WeightHolder& holder) {
    return std::ranges::max_element(
               holder.weights, {},
               [](const HeldWeight& weight) {
                   return weight.role == WeightRole::Scales ? 0 : elementsOfWeight(weight.type);
               })
        ->type;
}

/// The weights that the holder's nodes read, each once. None if there are too many to tell apart.
std::vector<ReadWeight> weightsReadBy(const WeightHolder& holder, const GraphWeights& graph) {
    constexpr std::size_t kMostRivals = 64;
    std::vector<ReadWeight> all;
    for (std::size_t index = 0; index < holder.nodes.size() && all.size() <= kMostRivals; ++index) {
        for (const ReadWeight& read : graph.readBy(holder.nodes[index])) {
            if (all.size() <= kMostRivals &&
                std::ranges::find(all, read.value, &ReadWeight::value) == all.end()) {
                all.push_back(read);
            }
        }
    }
    return all.size() <= kMostRivals ? all : std::vector<ReadWeight>();
}

/// Pairs, in order, the stored weights and the read ones that share a key, if there are as many of each.
template <typename KeyOf>
void pairWeightsBy(const WeightHolder& holder, std::span<const ReadWeight> reads, bool scales, KeyOf keyOf,
                   std::vector<const ReadWeight*>& paired) {
    using Sides = std::pair<std::vector<std::size_t>, std::vector<const ReadWeight*>>;
    std::map<decltype(keyOf(TensorType())), Sides> open;
    for (std::size_t index = 0; index < paired.size(); ++index) {
        if (paired[index] == nullptr && holder.weights[index].role != WeightRole::Scales) {
            open[keyOf(holder.weights[index].type)].first.push_back(index);
        }
    }
    for (const ReadWeight& read : reads) {
        if (read.isScale == scales && std::ranges::find(paired, &read) == paired.end()) {
            open[keyOf(read.value->type)].second.push_back(&read);
        }
    }
    for (const auto& [key, sides] : open) {
        const auto& [stored, read] = sides;
        // Order means nothing among the arguments of several nodes.
        const bool clear = stored.size() == read.size() && (read.size() == 1 || holder.nodes.size() == 1);
        for (std::size_t index = 0; clear && index < stored.size(); ++index) {
            paired[stored[index]] = read[index];
        }
    }
}

std::vector<const ReadWeight*> pairWeights(const WeightHolder& holder, std::span<const ReadWeight> reads) {
    std::vector<const ReadWeight*> paired(holder.weights.size());
    pairWeightsBy(holder, reads, false, formOfWeight, paired);
    pairWeightsBy(holder, reads, false, elementsOfWeight, paired);
    // A blob says itself which are scales, and a bias that a pass made has their size.
    if (std::ranges::all_of(holder.weights,
                            [](const HeldWeight& weight) { return weight.role == WeightRole::Weight; })) {
        pairWeightsBy(
            holder, reads, true, [](const TensorType& type) { return std::pair(type.dtype, type.shape); },
            paired);
    }
    // Packing two numbers into a byte shortens a table's rows.
    const auto rowsOf = [](const TensorType& type) {
        return std::pair(type.shape.size(), type.shape.empty() ? 0 : type.shape[0].size);
    };
    pairWeightsBy(holder, reads, false, rowsOf, paired);
    return paired;
}

}  // namespace

void narrowByWeights(WeightHolder& holder, const GraphWeights& graph) {
    if (holder.nodes.size() < 2) {
        return;
    }
    const std::uint64_t elements = elementsOfWeight(largestWeightOf(holder));
    std::vector<NodeId> readers;
    std::ranges::copy_if(holder.nodes, std::back_inserter(readers), [&](NodeId node) {
        return !graph.onlyPrepares(node) &&
               std::ranges::any_of(graph.readBy(node), [&](const ReadWeight& read) {
                   return !read.isScale && elementsOfWeight(read.value->type) == elements;
               });
    });
    if (!readers.empty()) {
        holder.nodes = std::move(readers);
    }
}

void pairByOrder(std::span<WeightHolder> holders, std::span<const NodeId> nodes, const GraphWeights& graph) {
    std::map<WeightForm, std::pair<std::vector<WeightHolder*>, std::vector<NodeId>>> open;
    std::set<NodeId> taken;
    for (WeightHolder& holder : holders) {
        if (holder.nodes.size() == 1) {
            taken.insert(holder.nodes.front());
        } else if (WeightForm form = formOfWeight(largestWeightOf(holder)); !form.empty()) {
            // Not scalars: passes make and fold too many of them for a count to mean anything.
            open[std::move(form)].first.push_back(&holder);
        }
    }
    for (const NodeId node : open.empty() ? std::span<const NodeId>() : nodes) {
        std::vector<ReadWeight> reads = graph.readBy(node);
        std::erase_if(reads, [](const ReadWeight& read) { return read.isScale; });
        if (reads.empty() || taken.contains(node) || graph.onlyPrepares(node)) {
            continue;
        }
        const auto largest = std::ranges::max_element(
            reads, {}, [](const ReadWeight& read) { return elementsOfWeight(read.value->type); });
        if (const auto found = open.find(formOfWeight(largest->value->type)); found != open.end()) {
            found->second.second.push_back(node);
        }
    }
    for (const auto& [form, sides] : open) {
        const auto& [stored, readers] = sides;
        for (std::size_t index = 0; stored.size() == readers.size() && index < stored.size(); ++index) {
            WeightHolder& holder = *stored[index];
            if (holder.nodes.empty() || std::ranges::count(holder.nodes, readers[index]) > 0) {
                holder.nodes = {readers[index]};
                holder.inferred = true;
            }
        }
    }
}

std::vector<WeightUseRow> usesOf(const WeightHolder& holder, const GraphWeights& graph) {
    std::vector<NodeId> layers(holder.nodes.size());
    std::ranges::transform(holder.nodes, layers.begin(), [&](NodeId node) { return graph.layerOf(node); });
    const Attributed owner = attributeNodes(graph.graph(), std::move(layers));
    const std::vector<ReadWeight> reads = weightsReadBy(holder, graph);
    const std::vector<const ReadWeight*> paired = pairWeights(holder, reads);

    std::vector<WeightUseRow> uses;
    for (const HeldWeight& weight : holder.weights) {
        const ReadWeight* read = weight.name.empty() ? paired[uses.size()] : nullptr;
        WeightUseRow use{.weight = weight.id, .attribution = owner.attribution, .role = weight.role};
        use.module = owner.module;
        use.name = read != nullptr ? read->value->weightName : weight.name;
        use.dtype = weight.type.dtype;
        // The record's shape is in the model's layout.
        use.shape = weight.type.dtype.empty()
                        ? ""
                        : formatShape((read != nullptr ? read->value->type : weight.type).shape);
        if (weight.role == WeightRole::Scales && !uses.empty()) {
            use.name = uses.back().name;
        } else if (read != nullptr && read->isScale) {
            use.role = WeightRole::Scales;
        } else if (weight.role == WeightRole::Weight && leafName(use.name) == "bias") {
            use.role = WeightRole::Bias;
        }
        if (holder.inferred && owner.attribution == Attribution::Recorded) {
            use.attribution = Attribution::Inferred;
        }
        uses.push_back(std::move(use));
    }
    return uses;
}

}  // namespace etscope
