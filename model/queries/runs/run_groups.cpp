// Which blocks a filter chooses.
#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/error.h"
#include "model/queries/time/workload.h"

namespace etscope {
std::vector<BlockId> chosenBlocks(const Profile& profile, const Filter& filter) {
    std::vector<BlockId> chosen = chosenBlocksAndWarmUp(profile, filter);
    std::erase_if(chosen, [&](BlockId id) { return profile.blocks()[id].kind == BlockKind::WarmUp; });
    return chosen;
}

std::vector<BlockId> chosenBlocksAndWarmUp(const Profile& profile, const Filter& filter) {
    std::vector<BlockId> chosen;
    std::map<std::string_view, std::size_t> runsSeen;
    for (const Block& block : profile.blocks()) {
        const bool skipped =
            filter.skip > 0 && block.kind == BlockKind::Run && runsSeen[block.label]++ < filter.skip;
        if (!skipped && (!filter.method || block.label == filter.method) &&
            (!filter.runs || filter.runs->contains(block.id))) {
            chosen.push_back(block.id);
        }
    }
    return chosen;
}

std::vector<RunGroup> groupRuns(const Profile& profile, const Filter& filter) {
    std::vector<RunGroup> groups;
    for (const RunGroup& all : profile.runGroups()) {
        if (filter.method && all.label != filter.method) {
            continue;
        }
        RunGroup& chosen = groups.emplace_back(RunGroup{all.label, all.method});
        chosen.runs.reserve(all.runs.size());
        chosen.totals.reserve(all.runs.size());
        for (std::size_t run = filter.skip; run < all.runs.size(); ++run) {
            if (!filter.runs || filter.runs->contains(all.runs[run])) {
                chosen.runs.push_back(all.runs[run]);
                chosen.totals.push_back(all.totals[run]);
            }
        }
    }
    if (filter.method && groups.empty()) {
        std::vector<std::string> labels;
        std::ranges::transform(profile.runGroups(), std::back_inserter(labels), &RunGroup::label);
        throw Error(fmt::format("there is no method {}; the methods are {}", *filter.method,
                                fmt::join(labels, ", ")));
    }
    return groups;
}

}  // namespace etscope
