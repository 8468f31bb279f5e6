#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

/// The blocks that a filter chooses. They are listed only when first asked about, which is mostly never.
class ChosenBlocks {
public:
    /// Both must outlive it.
    ChosenBlocks(const Profile& profile, const Filter& filter) : profile_(profile), filter_(filter) {}

    /// False too for a block that does not exist.
    bool contains(BlockId block) {
        if (!std::exchange(listed_, true)) {
            blocks_ = chosenBlocks(profile_, filter_);
        }
        return std::ranges::binary_search(blocks_, block);
    }

private:
    const Profile& profile_;
    const Filter& filter_;
    bool listed_ = false;
    std::vector<BlockId> blocks_;
};

}  // namespace etscope
