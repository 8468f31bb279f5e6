#include "parsers/refusals/refusal_words.h"

#include <algorithm>
#include <vector>

#include "model/base/text/escape.h"

namespace etscope {

Reason reasonInWords(std::string_view message) {
    using Phrases = std::vector<std::string_view>;
    static const Phrases dynamic{"dynamic dimension", "dynamic output", "dynamic shape",
                                 "symbolic",          "symint",         "unresolved tensor shapes"};
    static const std::vector<std::pair<Reason, Phrases>> others{
        {Reason::UnsupportedOp,
         {"no operator implementation", "not included in basetosasupportlist", "op is not supported on u55"}},
        {Reason::Dtype,
         {"dtype", "bf16", "fp16", "bfloat16", "int64", "64-bit", "bool tensor", "casting ", "had torch."}},
        {Reason::Argument,
         {"alpha", "ceil mode", "concatenation", "dilation", "dim-order", "divisor", "innermost", "keepdim",
          "kernel_", "last dim", "op args", "padding", "power", "stride", "trailing dimension"}},
        {Reason::Rank,
         {" dims, got", "too many dims", "4d tensors, got", "input rank", "max supported rank", "high dim",
          "1d + 2d", "needs rank", "got rank"}},
        {Reason::WeightsNotConstant,
         {"static param", "must be a parameter", "weight must be static", "bias must be static",
          "variance must be static"}},
        {Reason::Quantization,
         {"as quantized", "not quantized", "quantized node", "quant node", "qparam", "quantization",
          "channel quantized"}}};
    const std::string words = lowerCase(message);
    const auto mentions = [&](const Phrases& phrases) {
        return std::ranges::any_of(phrases,
                                   [&](std::string_view phrase) { return words.find(phrase) != words.npos; });
    };
    // Such words also name the argument or the size that is dynamic.
    if (mentions(dynamic)) {
        return Reason::DynamicShape;
    }
    std::vector<Reason> found;
    for (const auto& [reason, phrases] : others) {
        if (mentions(phrases)) {
            found.push_back(reason);
        }
    }
    return found.size() == 1 ? found.front() : Reason::Unknown;
}

std::string operatorInWords(std::string_view printed) {
    constexpr std::string_view kEdge = "<EdgeOpOverload: ";
    if (printed.starts_with(kEdge)) {
        printed = printed.substr(kEdge.size(), printed.find('>') - kEdge.size());
    }
    std::string op(printed);
    if (const std::size_t colons = op.find("::"); colons != op.npos) {
        op.append(op.find('.') == op.npos ? ".default" : "").replace(colons, 2, ".");
    }
    return op.find('.') != op.npos && op.find_first_of("<{\"' ") == op.npos ? op : "";
}

}  // namespace etscope
