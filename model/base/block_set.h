#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/id.h"

namespace etscope {

/// Block numbers, held as ranges.
class BlockSet {
public:
    BlockSet() = default;
    /// Both ends are included.
    BlockSet(BlockId first, BlockId last);
    explicit BlockSet(std::span<const BlockId> blocks);
    /// Reads `2,4-5`. Throws Error.
    static BlockSet parse(std::string_view text);

    bool contains(BlockId block) const;
    bool empty() const { return ranges_.empty(); }
    /// The set must not be empty.
    BlockId first() const { return ranges_.front().first; }
    BlockId last() const { return ranges_.back().last; }
    /// The form that parse() reads.
    std::string text() const;

    bool operator==(const BlockSet&) const = default;

private:
    struct Range {
        BlockId first;
        BlockId last;

        bool operator==(const Range&) const = default;
    };

    void sortAndMerge();

    std::vector<Range> ranges_;
};

}  // namespace etscope
