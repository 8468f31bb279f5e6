#include "model/loading/session/soundness.h"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/contents/logged_tensors.h"
#include "model/queries/contents/memory_map.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/runs/recorded_series.h"
#include "model/queries/weights/stored_weights.h"
#include "model/store/schema.h"

namespace etscope {
namespace {

/// Reading a dump gives no negative or endless time, and what measures and draws relies on that.
void requireSoundTimes(const Profile& profile, const Progress& progress) {
    const auto isTime = [](Ticks ticks) { return ticks.count >= 0 && ticks.count < std::int64_t{1} << 60; };
    std::vector<Ticks> column;
    for (const Block& block : profile.blocks()) {
        progress.stopIfCancelled();
        profile.readOffsets(block, column);
        profile.readDurations(block, column);
        if (!isTime(block.length) || !isTime(block.total.value_or(Ticks{})) ||
            !std::ranges::all_of(column, isTime)) {
            throw FormatError("it holds impossible times");
        }
    }
}

/// An assignment gives a block another site sequence of its pattern, which must have a site for each of its
/// times.
void requireInterchangeableSequences(const Catalog& catalog) {
    std::map<PatternId, std::size_t> lengths;
    for (const auto& [key, sequence] : catalog.sequences) {
        if (lengths.try_emplace(key.first, sequence.size()).first->second != sequence.size()) {
            throw FormatError("its table et_plan contradicts the other tables");
        }
    }
}

/// Some tables are read only when the user asks.
void requireKnownNames(const Database& database) {
    for (const TableDefinition& table : storeTables()) {
        for (const ColumnDefinition& column : table.columns) {
            if (!column.choices.empty() &&
                database
                    .query(fmt::format("SELECT 1 FROM {} WHERE {} NOT IN ('{}')", table.info.name,
                                       column.info.name, fmt::join(column.choices, "', '")))
                    .next()) {
                throw FormatError(fmt::format("its column {} holds an unknown value", column.info.name));
            }
        }
    }
}

}  // namespace

void requireSoundProfile(const Profile& profile, const Progress& progress) {
    requireKnownNames(profile.database());
    for (const MethodId method : profile.catalog().methods.ids()) {
        progress.stopIfCancelled();
        graphEdges(profile, method);
    }
    requireSoundTimes(profile, progress);
    requireInterchangeableSequences(profile.catalog());
    // These check each row as they read it.
    readMemoryMaps(profile, {}, progress);
    readLoggedTensors(profile, {}, progress);
    storedWeights(profile);
    recordedSeries(profile, {});
}

}  // namespace etscope
