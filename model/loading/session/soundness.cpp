#include "model/loading/session/soundness.h"

#include <algorithm>
#include <map>
#include <vector>

#include "model/queries/contents/logged_tensors.h"
#include "model/queries/contents/memory_map.h"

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
            throw FormatError("its table et_plan contradicts the others");
        }
    }
}

/// An assignment hides a block's own method and match, until it is cleared.
void requireSoundUnderAssignments(const Profile& profile) {
    for (Statement row =
             profile.database().query("SELECT pattern_id, method_id, match FROM et_block"
                                      " WHERE assigned_method_id NOT NULL OR assigned_label NOT NULL");
         row.next();) {
        Block block;
        row.read(block.pattern, block.method, block.match);
        if (!profile.catalog().sequences.contains({block.pattern, block.method})) {
            throw FormatError("its table et_block contradicts the others");
        }
    }
}

}  // namespace

void requireSoundProfile(const Profile& profile, const Progress& progress) {
    requireSoundTimes(profile, progress);
    requireInterchangeableSequences(profile.catalog());
    requireSoundUnderAssignments(profile);
    // These two check each row as they read it.
    readMemoryMaps(profile, {}, progress);
    readLoggedTensors(profile, {}, progress);
}

}  // namespace etscope
