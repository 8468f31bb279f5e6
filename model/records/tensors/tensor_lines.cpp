#include "model/records/tensors/tensor_lines.h"

#include <algorithm>
#include <charconv>

namespace etscope {
namespace {

/// Removes the text up to `separator` from `rest`, and returns it.
std::string_view takeUpTo(std::string_view& rest, char separator) {
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

Extent extentInText(std::string_view text) {
    constexpr std::string_view kBound = "≤";
    Extent extent{0, text.starts_with(kBound) ? Extent::Kind::AtMost : Extent::Kind::Exact};
    text.remove_prefix(text.starts_with(kBound) ? kBound.size() : 0);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), extent.size);
    return error == std::errc() && end == text.data() + text.size() ? extent
                                                                    : Extent{0, Extent::Kind::Unknown};
}

}  // namespace

std::string tensorLines(std::span<const TensorType> tensors) {
    std::string lines;
    for (const TensorType& tensor : tensors) {
        lines += lines.empty() ? "" : "\n";
        lines += formatTensor(tensor);
    }
    return lines;
}

std::vector<TensorType> tensorsInLines(std::string_view lines) {
    std::vector<TensorType> tensors;
    while (!lines.empty()) {
        std::string_view line = takeUpTo(lines, '\n');
        std::string_view sizes = takeUpTo(line, ' ');
        TensorType& tensor = tensors.emplace_back(TensorType{std::string(line)});
        while (!sizes.empty() && sizes != "scalar") {
            tensor.shape.push_back(extentInText(takeUpTo(sizes, 'x')));
        }
    }
    return tensors;
}

}  // namespace etscope
