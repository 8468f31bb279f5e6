// The arithmetic of a node, and the bytes that an operator moves. Multiply-accumulates are counted as
// PyTorch's FlopCounterMode counts them, halved: only those of convolutions, matrix products and attention,
// with no bias, and with no credit for padding or a causal mask.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "model/records/graph/graph.h"
#include "model/records/tensors/tally.h"

namespace etscope {

/// Absent for any other operator. Unknown where a size is, and for products that have no formula here, such
/// as an LSTM that was kept whole.
std::optional<Tally> macsOf(const Graph& graph, const Node& node);

/// What an operator must read and write, each tensor once. `op` may be a node's, a kernel's or a backend's
/// name. Absent for one that moves no data.
std::optional<Tally> bytesMovedBy(std::string_view op, std::span<const TensorType> inputs,
                                  std::span<const TensorType> outputs);

}  // namespace etscope
