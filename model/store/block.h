#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/base/ticks.h"
#include "model/store/catalog.h"

namespace etscope {

enum class BlockKind { Load, Run, Failed, Other };
enum class Match { Exact, Ambiguous, Assigned, Unknown };

/// One load or one run.
struct Block {
    BlockId id;
    FileId file;
    /// As the dump has it: `Execute`.
    std::string name;
    BlockKind kind = BlockKind::Other;
    PatternId pattern;
    std::optional<int> bundledInput;

    /// Where its events lie on one continuous timeline, on which the first block starts at 0.
    Ticks start;
    Ticks length;
    /// Method::execute, or Program::load_method.
    std::optional<Ticks> total;

    /// The method whose site sequence describes its events.
    MethodId method = kUnknownMethod;
    /// Absent for a load whose method is not known.
    std::optional<Match> match;
    /// What reports call its method: `decode`, `forward:prefill`, `large|small`, `method 1`.
    std::string label;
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
    return std::to_array<std::string_view>({"load", "run", "failed", "other"});
}
constexpr auto namesOf(Match /*unused*/) {
    return std::to_array<std::string_view>({"exact", "ambiguous", "assigned", "unknown"});
}

}  // namespace etscope
