#include "model/store/block.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace etscope {

std::vector<RunGroup> groupByLabel(const Catalog& catalog, const Blocks& blocks) {
    std::vector<RunGroup> groups;
    std::map<std::pair<MethodId, std::string_view>, std::size_t> positions;
    IdVector<MethodId, int> hasRuns(catalog.methods.size());
    for (const Block& block : blocks) {
        if (block.kind != BlockKind::Run || catalog.methods[block.method].kind == MethodKind::Constant) {
            continue;
        }
        const auto [position, isNew] = positions.try_emplace({block.method, block.label}, groups.size());
        RunGroup& group =
            isNew ? groups.emplace_back(RunGroup{block.label, block.method}) : groups[position->second];
        group.runs.push_back(block.id);
        group.totals.push_back(*block.total);
        hasRuns[block.method] = 1;
    }
    for (const MethodId id : catalog.methods.ids()) {
        if (catalog.methods[id].kind == MethodKind::Known && hasRuns[id] == 0) {
            groups.push_back({catalog.methods[id].name, id});
        }
    }
    std::ranges::stable_sort(groups, {}, [&](const RunGroup& group) {
        return std::tuple(group.method == kUnknownMethod, group.method,
                          group.label != catalog.methods[group.method].name);
    });
    return groups;
}

}  // namespace etscope
