// The tables of the weights: where each one's bytes lie, and what uses them.
#pragma once

#include "model/store/catalog.h"

namespace etscope {

/// The `part` of a weight that is not in the program.
constexpr std::string_view kExternalPart = "external";
/// Smaller weights are often equal by chance, as zero biases are, and merging them would save nothing.
constexpr std::int64_t kSmallestCopy = 1024;

// clang-format off
#define ETSCOPE_WEIGHT_ROW(COLUMN) \
    COLUMN(std::optional<int>, fileNumber, "file_number", \
           "0 for the program, and from 1 for the `.ptd` files. Empty if no open file has it.") \
    COLUMN(std::string, file, "file", "That file's name.") \
    COLUMN(std::string, part, "part", "The part of the program that holds it, or `external`.") \
    COLUMN(std::string, key, "key", "Its key among the named data, or in its `.ptd`.") \
    COLUMN(std::int64_t, offset, "offset", "Its first byte in the file.") \
    COLUMN(std::int64_t, bytes, "bytes", "Its size.") \
    COLUMN(std::optional<WeightId>, sameAs, "same_as", \
           "An earlier weight of the same size, whose sampled bytes are equal to this one's.") \
    COLUMN(std::int64_t, sampledBytes, "sampled_bytes", \
           "How many bytes of the two were compared when the files were opened.") \
    COLUMN(std::optional<bool>, equal, "equal", \
           "Whether all of their bytes are equal. Empty until they have been read in full, which saving a " \
           "session does.")
// clang-format on
struct WeightRow {
    ETSCOPE_COLUMNS(ETSCOPE_WEIGHT_ROW)
    static constexpr TableInfo kTable{.name = "et_weight",
                                      .row = "a stored weight, listed once however many operators use it",
                                      .numberedBy = "weight_id"};
};

// clang-format off
#define ETSCOPE_WEIGHT_USE_ROW(COLUMN) \
    COLUMN(WeightId, weight, "weight_id", "The weight.") \
    COLUMN(std::string, method, "method", "The method's name.") \
    COLUMN(InstructionId, instruction, "instruction", "The kernel or delegate call that reads it.") \
    COLUMN(std::string, module, "module", "The path of the module that it is attributed to.") \
    COLUMN(Attribution, attribution, "attribution", "How that module is known.", Attribution::None) \
    COLUMN(std::string, name, "name", \
           "Its name in the model. Quantisation scales in a delegate blob take their weight's name.") \
    COLUMN(WeightRole, role, "role", "What it is.") \
    COLUMN(std::string, dtype, "dtype", "The type of its elements as they are stored.") \
    COLUMN(std::string, shape, "shape", "Its shape, for display.")
// clang-format on
struct WeightUseRow {
    ETSCOPE_COLUMNS(ETSCOPE_WEIGHT_USE_ROW)
    static constexpr TableInfo kTable{.name = "et_weight_use", .row = "a use of a weight by an operator"};
};

}  // namespace etscope
