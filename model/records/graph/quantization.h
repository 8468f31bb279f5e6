// A record states no quantisation for a value, only the arguments of the nodes that convert it.
#pragma once

#include <map>

#include "model/records/graph/graph.h"

namespace etscope {

// clang-format off
#define ETSCOPE_QUANTIZATION(COLUMN) \
    COLUMN(std::optional<double>, scale, "scale", "The scale, with per-tensor quantisation.") \
    COLUMN(std::optional<std::int64_t>, zeroPoint, "zero_point", \
           "The zero point, with per-tensor quantisation.") \
    COLUMN(std::optional<GraphValueId>, scales, "scales_value_id", \
           "The value that holds the scales, when there are several or they are computed at run time.") \
    COLUMN(std::optional<GraphValueId>, zeroPoints, "zero_points_value_id", "The same for the zero points.") \
    COLUMN(std::optional<std::int64_t>, min, "quant_min", \
           "The least integer in use, such as -8 for four bits.") \
    COLUMN(std::optional<std::int64_t>, max, "quant_max", "The greatest integer in use.") \
    COLUMN(std::optional<std::int64_t>, axis, "axis", \
           "The dimension along which each channel has its own scale.") \
    COLUMN(std::optional<std::int64_t>, groupSize, "group_size", \
           "How many consecutive elements along the last dimension share a scale.")
// clang-format on
/// How the integers of a value stand for real numbers: (integer - zero point) × scale.
struct Quantization {
    ETSCOPE_COLUMNS(ETSCOPE_QUANTIZATION)
};

/// For each value that a quantise node makes or a dequantise node reads.
std::map<GraphValueId, Quantization> quantizationsOf(const Graph& graph);

}  // namespace etscope
