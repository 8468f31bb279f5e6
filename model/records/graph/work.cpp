#include "model/records/graph/work.h"

#include <algorithm>
#include <string>

#include "model/records/operators/operator_family.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

enum class MacFormula { None, Convolution, Product, BiasedProduct, Attention, CachedAttention, Missing };

bool isOneOfNames(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}

/// Words are separated by underscores.
bool hasAnyWord(std::string_view name, std::initializer_list<std::string_view> words) {
    for (std::size_t start = 0; start <= name.size();) {
        const std::size_t end = std::min(name.find('_', start), name.size());
        if (isOneOfNames(name.substr(start, end - start), words)) {
            return true;
        }
        start = end + 1;
    }
    return false;
}

MacFormula macFormulaOf(std::string_view op) {
    const std::string_view library = op.substr(0, op.find('.'));
    // A user's own operator may do anything, whatever its name.
    if (!isOneOfNames(library,
                      {"aten", "quantized_decomposed", "torchao", "llama", "cortex_m", "cadence", "et_vk"})) {
        return MacFormula::None;
    }
    const std::string_view name = nodeStem(op);
    MacFormula formula = MacFormula::None;
    if (hasAnyWord(name, {"conv", "conv1d", "conv2d", "conv3d", "convolution"})) {
        formula = MacFormula::Convolution;
    } else if (hasAnyWord(name, {"linear", "connected", "matmul", "mm", "bmm", "mv"})) {
        formula = MacFormula::Product;
    } else if (isOneOfNames(name, {"addmm", "baddbmm", "addmv"})) {
        formula = MacFormula::BiasedProduct;
    } else if (library == "llama" && hasAnyWord(name, {"sdpa"})) {
        formula = MacFormula::CachedAttention;
    } else if (name.find("scaled_dot_product") != name.npos) {
        formula = MacFormula::Attention;
    } else if (isOneOfNames(name, {"addbmm", "bilinear", "einsum", "tensordot"}) ||
               hasAnyWord(name, {"lstm", "gru", "rnn", "moe", "attention", "sdpa"})) {
        return MacFormula::Missing;
    }
    const bool differs = hasAnyWord(name, {"backward", "dW", "tbc", "grouped", "entropy"});
    return formula != MacFormula::None && differs ? MacFormula::Missing : formula;
}

bool isFlagSet(const Graph& graph, const Node& node, std::string_view name) {
    const std::span<const Argument> items = argumentNamed(graph.argumentsOf(node), name);
    return !items.empty() && items.front().integer.value_or(0) != 0;
}

/// `position` counts from the end, where it is 1.
Tally extentFromEnd(const Shape& shape, std::size_t position) {
    return position <= shape.size() ? tallyOf(shape[shape.size() - position]) : Tally::unknown();
}

/// Each weight is used once at each position, whatever the groups and the weights' layout.
Tally convolutionMacs(const Graph& graph, const Node& node) {
    const std::string_view name = nodeStem(node.op);
    const bool transposed =
        isFlagSet(graph, node, "transposed") || name.find("transpose") != std::string_view::npos;
    Shape positions = graph.values[transposed ? node.inputs[0] : node.outputs[0]].type.shape;
    const Shape& weight = graph.values[node.inputs[1]].type.shape;
    // An input without a batch has one dimension fewer than the weights. Packed weights tell nothing.
    if (weight.size() < 3 || (positions.size() != weight.size() && positions.size() + 1 != weight.size())) {
        return Tally::unknown();
    }
    const bool channelsLast = hasAnyWord(name, {"nhwc", "nlc"}) || isFlagSet(graph, node, "channel_last");
    positions.erase(positions.end() - (channelsLast ? 1 : std::ssize(weight) - 1));
    return elementsOf(positions) * elementsOf(weight);
}

/// Each score is a product over the query's width, and each result one over the keys.
Tally attentionMacs(const Graph& graph, const Node& node, bool cached) {
    const Shape& keys =
        graph.values[graph.tensorNamed(node, "key_cache").value_or(node.inputs[1])].type.shape;
    const bool headsFirst = !cached || isFlagSet(graph, node, "is_seq_at_dim_2");
    // These kernels stop at the part of the cache that is filled.
    const Tally filled{1, cached ? Extent::Kind::AtMost : Extent::Kind::Exact};
    return (elementsOf(graph.values[node.inputs[0]].type.shape) +
            elementsOf(graph.values[node.outputs[0]].type.shape)) *
           extentFromEnd(keys, headsFirst ? 2 : 3) * filled;
}

Tally bytesOfAll(std::span<const TensorType> tensors) {
    Tally bytes;
    for (const TensorType& tensor : tensors) {
        bytes = bytes + bytesOf(tensor);
    }
    return bytes;
}

/// Of the table, and of its scales if it is quantised, only the rows that the last input names are read.
Tally bytesOfLookUp(std::span<const TensorType> inputs) {
    Tally bytes = bytesOf(inputs.back());
    for (TensorType row : inputs.first(inputs.size() - 1)) {
        row.shape.erase(row.shape.begin(), row.shape.begin() + (row.shape.empty() ? 0 : 1));
        bytes = bytes + bytesOf(row) * elementsOf(inputs.back().shape);
    }
    return bytes;
}

}  // namespace

std::optional<Tally> macsOf(const Graph& graph, const Node& node) {
    const MacFormula formula = macFormulaOf(node.op);
    if (formula == MacFormula::None) {
        return std::nullopt;
    }
    if (formula == MacFormula::Missing || node.inputs.size() < 2 || node.outputs.empty()) {
        return Tally::unknown();
    }
    if (formula == MacFormula::Convolution) {
        return convolutionMacs(graph, node);
    }
    if (formula == MacFormula::Attention || formula == MacFormula::CachedAttention) {
        return attentionMacs(graph, node, formula == MacFormula::CachedAttention);
    }
    // The left operand gives the depth, since quantised weights may be packed.
    const GraphValueId left = node.inputs[formula == MacFormula::BiasedProduct ? 1 : 0];
    return elementsOf(graph.values[node.outputs[0]].type.shape) *
           extentFromEnd(graph.values[left].type.shape, 1);
}

std::optional<Tally> bytesMovedBy(std::string_view op, std::span<const TensorType> inputs,
                                  std::span<const TensorType> outputs) {
    const std::string family = operatorFamily(op);
    if (family.starts_with("updatecache") && !inputs.empty()) {
        return bytesOf(inputs[0]) * Tally{2};
    }
    // These return their input, or write to only a part of it.
    if (outputs.empty() || family == "etview" || op.find("index_put_.") != op.npos) {
        return std::nullopt;
    }
    const Tally written = bytesOfAll(outputs);
    if (inputs.empty() || family.ends_with("like")) {
        return written;
    }
    if (family.starts_with("embedding") && !family.starts_with("embeddingbag") && inputs.size() > 1) {
        return bytesOfLookUp(inputs) + written;
    }
    // These read as much of their first input as they write.
    if (isOneOfNames(family,
                     {"slice", "slicecopy", "selectcopy", "narrowcopy", "index", "indexselect", "gather"})) {
        return written + bytesOfAll(inputs.subspan(1)) + written;
    }
    return bytesOfAll(inputs) + written;
}

}  // namespace etscope
