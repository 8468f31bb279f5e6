#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/base/ticks.h"
#include "model/store/catalog.h"

namespace etscope {

/// A run is WarmUp only if its recording's description says so. No figure counts it.
enum class BlockKind { Load, Run, Failed, Other, WarmUp };
enum class Match { Exact, Ambiguous, Assigned, Unknown };

// clang-format off
#define ETSCOPE_BLOCK(COLUMN) \
    COLUMN(BlockId, id, "block", "Its position among the blocks of all ETDumps, from 0.") \
    COLUMN(FileId, file, "file_id", "Its ETDump.") \
    COLUMN(std::string, name, "name", "Its name in the ETDump: `Execute`.") \
    COLUMN(BlockKind, kind, "kind", "What happened in it.", BlockKind::Other) \
    COLUMN(PatternId, pattern, "pattern_id", "Its sequence of events, which other blocks may repeat.") \
    COLUMN(std::optional<int>, bundledInput, "bundled_input", \
           "The test case that it ran, if the ETDump says.") \
    COLUMN(Ticks, start, "start", \
           "Its start in ticks, on one continuous timeline on which the first block starts at 0.") \
    COLUMN(Ticks, length, "length", "From its first event's start to its last one's end.") \
    COLUMN(std::optional<Ticks>, total, "total", \
           "The time of `Method::execute`, or of `Program::load_method`.") \
    COLUMN(MethodId, method, "method_id", \
           "The method that it belongs to, whose rows in `et_site` describe its events.", kUnknownMethod) \
    COLUMN(std::optional<Match>, match, "match", \
           "How that method is known. Empty for a load whose method is unknown.") \
    COLUMN(std::string, label, "label", \
           "What reports call its method: `decode`, `forward:prefill`, `method 1`.")
// clang-format on
/// One load or one run.
struct Block {
    ETSCOPE_COLUMNS(ETSCOPE_BLOCK)
};

using Blocks = IdVector<BlockId, Block>;

/// Runs that share a label, in file order. May be empty.
struct RunGroup {
    std::string label;
    MethodId method;
    std::vector<BlockId> runs;
    /// Method::execute of each.
    std::vector<Ticks> totals;
};

/// One group per label that has runs, and an empty one per known method that has none. Named methods come
/// in the export's order, each before its groups; unnamed ones come last.
std::vector<RunGroup> groupByLabel(const Catalog& catalog, const Blocks& blocks);

constexpr auto namesOf(BlockKind /*unused*/) {
    return std::to_array<std::string_view>({"load", "run", "failed", "other", "warm-up"});
}
constexpr auto namesOf(Match /*unused*/) {
    return std::to_array<std::string_view>({"exact", "ambiguous", "assigned", "unknown"});
}

}  // namespace etscope
