#include "model/store/carry_assignments.h"

#include <algorithm>
#include <map>

#include "model/base/error.h"

namespace etscope {

bool keepsBlocks(const Blocks& before, const Blocks& after) {
    const auto isSame = [](const Block& a, const Block& b) {
        return a.name == b.name && a.length == b.length && a.total == b.total;
    };
    return before.size() <= after.size() && std::equal(before.begin(), before.end(), after.begin(), isSame);
}

bool carryAssignments(const Blocks& before, Profile& profile) {
    std::map<std::string, std::vector<BlockId>> assigned;
    for (const Block& block : before) {
        if (block.match == Match::Assigned) {
            assigned[block.label].push_back(block.id);
        }
    }
    if (!keepsBlocks(before, profile.blocks())) {
        return assigned.empty();
    }
    bool keptAll = true;
    for (const auto& [label, blocks] : assigned) {
        try {
            profile.assign(Assignment::of(label, BlockSet(blocks)));
        } catch (const Error& /*refused*/) {
            keptAll = false;
        }
    }
    return keptAll;
}

}  // namespace etscope
