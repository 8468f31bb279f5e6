#include "model/records/operators/operator_family.h"

#include <algorithm>
#include <array>

#include "model/base/text/escape.h"

namespace etscope {
namespace {

/// `add` for `aten::add.out`, `aten.add.Tensor`, `add.out` and `Add (ND)`.
std::string_view bareName(std::string_view op) {
    op = op.substr(0, op.find(" ("));
    if (const std::size_t colons = op.rfind("::"); colons != op.npos) {
        op.remove_prefix(colons + 2);
    } else if (std::ranges::count(op, '.') > 1) {
        op.remove_prefix(op.find('.') + 1);
    }
    return op.substr(0, op.find('.'));
}

}  // namespace

std::string untypedName(std::string_view op) {
    const std::size_t open = op.find(" (");
    const std::size_t close = op.find(')', open);
    return close == op.npos ? std::string(op) : std::string(op.substr(0, open)).append(op.substr(close + 1));
}

std::string operatorFamily(std::string_view op) {
    std::string name = lowerCase(bareName(op));
    std::erase_if(name, [](char c) { return c == '_' || c == ' '; });
    for (const std::string_view prefix : {"quantized", "static"}) {
        name.erase(0, name.starts_with(prefix) ? prefix.size() : 0);
    }
    using Synonym = std::pair<std::string_view, std::string_view>;
    constexpr std::array kSynonyms{Synonym{"conv1d", "convolution"},
                                   Synonym{"conv2d", "convolution"},
                                   Synonym{"convwithclamp", "convolution"},
                                   Synonym{"fullyconnected", "linear"},
                                   Synonym{"addmm", "linear"},
                                   Synonym{"mm", "linear"},
                                   Synonym{"batchmatrixmultiply", "bmm"},
                                   Synonym{"multiply", "mul"},
                                   Synonym{"subtract", "sub"},
                                   Synonym{"divide", "div"},
                                   Synonym{"concatenate", "cat"},
                                   Synonym{"maxpooling", "maxpool2d"},
                                   Synonym{"maxpool2dwithindices", "maxpool2d"},
                                   Synonym{"averagepooling", "avgpool2d"}};
    const auto* const synonym = std::ranges::find(kSynonyms, name, &Synonym::first);
    return synonym == kSynonyms.end() ? name : std::string(synonym->second);
}

}  // namespace etscope
