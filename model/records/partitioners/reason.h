#pragma once

#include <array>
#include <string_view>

namespace etscope {

/// Why a backend turned a node down.
enum class Reason {
    Unknown,
    UnsupportedOp,
    Dtype,
    Argument,
    Rank,
    DynamicShape,
    WeightsNotConstant,
    Quantization
};

constexpr auto namesOf(Reason /*unused*/) {
    return std::to_array<std::string_view>({"unknown", "unsupported-op", "dtype", "argument", "rank",
                                            "dynamic-shape", "weights-not-constant", "quantization"});
}

}  // namespace etscope
