// Which blocks a filter chooses.
#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/error.h"
#include "model/measure/workload.h"

namespace etscope {
namespace {

/// Every label that has runs, and every known method that has none, without any runs yet.
std::vector<RunGroup> allLabels(const Profile& profile) {
    const Catalog& catalog = profile.catalog();
    std::vector<RunGroup> groups;
    std::map<std::pair<MethodId, std::string_view>, bool> seen;
    IdVector<MethodId, int> hasRuns(catalog.methods.size());
    for (const Block& block : profile.blocks()) {
        if (block.kind == BlockKind::Run && catalog.methods[block.method].kind != MethodKind::Constant &&
            seen.try_emplace({block.method, block.label}).second) {
            groups.push_back({block.label, block.method});
            hasRuns[block.method] = 1;
        }
    }
    for (const MethodId id : catalog.methods.ids()) {
        if (catalog.methods[id].kind == MethodKind::Known && hasRuns[id] == 0) {
            groups.push_back({catalog.methods[id].name, id});
        }
    }
    // Named methods come in the export's order, each before its groups; unnamed ones last.
    std::ranges::stable_sort(groups, {}, [&](const RunGroup& group) {
        return std::tuple(group.method == kUnknownMethod, group.method,
                          group.label != catalog.methods[group.method].name);
    });
    return groups;
}

std::vector<RunGroup> chosenLabels(const Profile& profile, const Filter& filter) {
    std::vector<RunGroup> groups = allLabels(profile);
    if (!filter.method) {
        return groups;
    }
    std::vector<std::string> labels;
    std::ranges::transform(groups, std::back_inserter(labels), &RunGroup::label);
    std::erase_if(groups, [&](const RunGroup& group) { return group.label != filter.method; });
    if (groups.empty()) {
        throw Error(fmt::format("there is no method {}; the methods are {}", *filter.method,
                                fmt::join(labels, ", ")));
    }
    return groups;
}

}  // namespace

std::vector<BlockId> chosenBlocks(const Profile& profile, const Filter& filter) {
    std::vector<BlockId> chosen;
    std::map<std::string_view, std::size_t> runsSeen;
    for (const Block& block : profile.blocks()) {
        const bool skipped = block.kind == BlockKind::Run && runsSeen[block.label]++ < filter.skip;
        if (!skipped && (!filter.method || block.label == filter.method) &&
            (!filter.runs || filter.runs->contains(block.id))) {
            chosen.push_back(block.id);
        }
    }
    return chosen;
}

std::vector<RunGroup> groupRuns(const Profile& profile, const Filter& filter) {
    std::vector<RunGroup> groups = chosenLabels(profile, filter);
    std::map<std::pair<MethodId, std::string_view>, RunGroup*> byLabel;
    for (RunGroup& group : groups) {
        byLabel[{group.method, group.label}] = &group;
    }
    for (const BlockId id : chosenBlocks(profile, filter)) {
        const Block& block = profile.blocks()[id];
        const auto group = byLabel.find({block.method, block.label});
        if (block.kind == BlockKind::Run && group != byLabel.end()) {
            group->second->runs.push_back(id);
            group->second->totals.push_back(*block.total);
        }
    }
    return groups;
}

}  // namespace etscope
