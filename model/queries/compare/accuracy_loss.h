// Where a comparison of tensors says that accuracy is lost, and what it left out, in words.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/queries/compare/tensor_pairs.h"

namespace etscope {

/// A pair of tensors, over all runs.
struct PooledPair {
    TensorPair first;
    Difference difference;
    std::int64_t runs = 0;
};

/// The position at which the relative error grows most. Absent when there is no error.
std::optional<std::size_t> largestLoss(std::span<const double> snrDecibels);
/// The same, but never a side result such as a norm's mean.
std::optional<std::size_t> largestLoss(std::span<const PooledPair> pairs, const TensorOrigins& changed);

/// Names the layers between that pair and the nearest ones before it in the graph. `exported` is what to
/// export again if they are many.
std::string describeLoss(std::span<const PooledPair> pairs, std::optional<std::size_t> largest,
                         const TensorOrigins& changed, std::string_view exported = "both builds");
/// Empty when all tensors of the run were paired.
std::string describeUnpaired(const RunPairs& run);

}  // namespace etscope
