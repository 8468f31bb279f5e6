#pragma once

#include <optional>
#include <string>

#include "model/base/columns.h"
#include "model/store/ids.h"

namespace etscope {

// clang-format off
#define ETSCOPE_EAGER_GAP_ROW(COLUMN) \
    COLUMN(std::string, method, "method", "The method's name in the program.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", "The kernel or call that gave it.") \
    COLUMN(std::optional<int>, output, "output", "For a method's output, its position among the tensors.") \
    COLUMN(std::string, op, "op", "The kernel, or the backend of the call.") \
    COLUMN(std::optional<std::string>, module, "module", "The module that computes it.") \
    COLUMN(std::string, node, "node", "The name of its node in the ETRecord's graph.") \
    COLUMN(std::string, dtype, "dtype", "The type in which it was logged.") \
    COLUMN(std::string, shape, "shape", "As in `1x8x16x16`.") \
    COLUMN(std::optional<double>, mse, "mse", "The mean squared error.") \
    COLUMN(std::optional<double>, snrDecibels, "snr_db", "The signal-to-noise ratio, in decibels.") \
    COLUMN(std::optional<double>, cosine, "cosine", "The cosine similarity.") \
    COLUMN(bool, inferred, "inferred", "Whether its node was chosen from several by the closest values.") \
    COLUMN(bool, largestLoss, "largest_loss", "Whether the method's error grows most here.")
// clang-format on
struct EagerGapRow {
    ETSCOPE_COLUMNS(ETSCOPE_EAGER_GAP_ROW)
    static constexpr TableInfo kTable{.name = "et_eager_gap",
                                      .row = "a result that was compared with eager PyTorch's"};
};

}  // namespace etscope
