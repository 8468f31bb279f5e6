#include "model/queries/compare/accuracy_loss.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"

namespace etscope {
namespace {

double decibelsOf(const PooledPair& pair) {
    return pair.difference.snrDecibels().value_or(-HUGE_VAL);
}

std::string placeOfPair(const PooledPair& pair, const TensorOrigins& changed) {
    const TracedTensor& tensor = pair.first.changed;
    if (!tensor.origin) {
        const std::string module = tensor.logged->subject.module.value_or("");
        return tensor.logged->role == LoggedRole::MethodOutput ? "the method's output"
               : module.empty() ? fmt::format("tensor {}", tensor.logged->id.value())
                                : module;
    }
    const std::optional<NodeId> node = changed.graph().values[*tensor.origin].producer;
    if (!node) {
        return "the method's input";
    }
    return changed.moduleOf(*node).empty() ? changed.graph().nodes[*node].name : changed.moduleOf(*node);
}

/// What lies between a compared value and the compared values that it is computed from.
struct LossSpan {
    std::vector<std::string> layers;
    /// The worst of those.
    const PooledPair* before = nullptr;
};

LossSpan spanBefore(GraphValueId end, std::span<const PooledPair> pairs, const TensorOrigins& changed) {
    const Graph& graph = changed.graph();
    std::map<GraphValueId, const PooledPair*> compared;
    for (const PooledPair& pair : pairs) {
        if (const std::optional<GraphValueId> origin = pair.first.changed.origin; origin && origin != end) {
            compared[*origin] = &pair;
        }
    }
    LossSpan span;
    std::set<NodeId> between;
    for (std::vector<GraphValueId> open{end}; !open.empty();) {
        const GraphValueId value = open.back();
        open.pop_back();
        const std::optional<NodeId> node = graph.values[value].producer;
        if (const auto pair = compared.find(value); pair != compared.end()) {
            const bool isWorse =
                span.before == nullptr || decibelsOf(*pair->second) < decibelsOf(*span.before);
            span.before = isWorse ? pair->second : span.before;
        } else if (node && between.insert(*node).second) {
            open.insert(open.end(), graph.nodes[*node].inputs.begin(), graph.nodes[*node].inputs.end());
        }
    }
    std::set<std::string_view> named{""};
    for (const NodeId node : between) {
        if (!changed.onlyConverts(graph.nodes[node]) && named.insert(changed.moduleOf(node)).second) {
            span.layers.push_back(changed.moduleOf(node));
        }
    }
    return span;
}

std::string sideUnpaired(const UnpairedCounts& counts, std::string_view otherSide) {
    // In the order of Unpaired.
    const std::array<std::string, 7> reasons{
        "passed as input to a delegate call",
        "logged inside a delegate, in the backend's own layout",
        "logged by a delegate call, whose inputs and outputs cannot be told apart without the .pte",
        "of a dtype that cannot be read",
        "holding a converted copy of a result that is already compared",
        "quantised, with no per-tensor scale in the ETRecord",
        fmt::format("not logged by the {} build", otherSide)};
    std::vector<std::string> parts;
    for (const auto& [reason, count] : counts) {
        parts.push_back(
            fmt::format("{} {}", formatCount(count), reasons.at(static_cast<std::size_t>(reason))));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

std::optional<std::size_t> largestLoss(std::span<const double> snrDecibels) {
    std::optional<std::size_t> found;
    double largest = 0;
    // Against the worst so far, since one branch can be far better than its neighbours. Not in decibels, in
    // which the first rounding error would always be the steepest drop.
    double worst = 0;
    for (std::size_t position = 0; position < snrDecibels.size(); ++position) {
        const double relativeError = std::pow(10, -snrDecibels[position] / 10);
        if (relativeError - worst > largest) {
            found = position;
            largest = relativeError - worst;
        }
        worst = std::max(worst, relativeError);
    }
    return found;
}

std::optional<std::size_t> largestLoss(std::span<const PooledPair> pairs, const TensorOrigins& changed) {
    const Graph& graph = changed.graph();
    std::vector<double> ratios;
    for (const PooledPair& pair : pairs) {
        const std::optional<GraphValueId> origin = pair.first.changed.origin;
        const std::optional<NodeId> node = origin ? graph.values[*origin].producer : std::nullopt;
        const bool isSideResult =
            node && !graph.nodes[*node].outputs.empty() && graph.nodes[*node].outputs[0] != origin;
        ratios.push_back(isSideResult ? HUGE_VAL : decibelsOf(pair));
    }
    return largestLoss(ratios);
}

std::string describeLoss(std::span<const PooledPair> pairs, std::optional<std::size_t> largest,
                         const TensorOrigins& changed, std::string_view exported) {
    if (!largest) {
        return pairs.empty() ? "No tensors could be paired for comparison."
                             : "No accuracy is lost in the tensors that were paired.";
    }
    constexpr std::size_t kMostNamed = 3;
    const PooledPair& pair = pairs[*largest];
    const std::optional<GraphValueId> origin = pair.first.changed.origin;
    const LossSpan span = origin ? spanBefore(*origin, pairs, changed) : LossSpan();
    const std::string where = span.layers.empty()
                                  ? (origin ? "at " : "at or before ") + placeOfPair(pair, changed)
                              : span.layers.size() <= kMostNamed
                                  ? fmt::format("in {}", fmt::join(span.layers, " and "))
                                  : fmt::format("somewhere in the {} layers from {} to {}",
                                                span.layers.size(), span.layers.front(), span.layers.back());
    std::string text = "Most accuracy is lost " + where;
    if (!std::isfinite(decibelsOf(pair))) {
        text += ", where the values are NaN or infinite, or the reference is all zeros.";
    } else if (span.before != nullptr && std::isfinite(decibelsOf(*span.before))) {
        text += fmt::format(": the SNR falls from {:.1f} dB at {} to {:.1f} dB.", decibelsOf(*span.before),
                            placeOfPair(*span.before, changed), decibelsOf(pair));
    } else {
        text += fmt::format(", where the SNR is {:.1f} dB.", decibelsOf(pair));
    }
    if (span.layers.size() > kMostNamed) {
        text += fmt::format(" To narrow it down, export {} with one partition for each operator.", exported);
    }
    return text;
}

std::string describeUnpaired(const RunPairs& run) {
    if (run.base.empty() && run.changed.empty()) {
        return {};
    }
    std::string text =
        fmt::format("Each run gives {} of tensors.", formatCount(std::ssize(run.pairs), "pair"));
    if (!run.changed.empty()) {
        text += fmt::format(" Tensors of the new build that were not compared: {}.",
                            sideUnpaired(run.changed, "base"));
    }
    if (!run.base.empty()) {
        text += fmt::format(" Tensors of the base build that were not compared: {}.",
                            sideUnpaired(run.base, "new"));
    }
    return text;
}

}  // namespace etscope
