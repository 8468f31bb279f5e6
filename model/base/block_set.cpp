#include "model/base/block_set.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/format.h>

#include "model/base/error.h"

namespace etscope {
namespace {

std::optional<BlockId> parseBlockNumber(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < 0) {
        return std::nullopt;
    }
    return BlockId(number);
}

}  // namespace

BlockSet::BlockSet(BlockId first, BlockId last) : ranges_{{std::min(first, last), std::max(first, last)}} {}

BlockSet::BlockSet(std::span<const BlockId> blocks) {
    for (const BlockId block : blocks) {
        ranges_.push_back({block, block});
    }
    sortAndMerge();
}

BlockSet BlockSet::parse(std::string_view text) {
    BlockSet set;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::string_view item = text.substr(begin, text.find(',', begin) - begin);
        const std::size_t dash = item.find('-');
        const auto first = parseBlockNumber(item.substr(0, dash));
        const auto last = dash == item.npos ? first : parseBlockNumber(item.substr(dash + 1));
        if (!first || !last || *last < *first) {
            throw Error(fmt::format("'{}' is not a list of block numbers; write it like 2,4-5", text));
        }
        set.ranges_.push_back({*first, *last});
        begin += item.size() + 1;
    }
    set.sortAndMerge();
    return set;
}

bool BlockSet::contains(BlockId block) const {
    const auto range = std::ranges::lower_bound(ranges_, block, {}, &Range::last);
    return range != ranges_.end() && range->first <= block;
}

std::string BlockSet::text() const {
    std::string text;
    for (const Range& range : ranges_) {
        text += fmt::format("{}{}", text.empty() ? "" : ",", range.first.value());
        if (range.last != range.first) {
            text += fmt::format("-{}", range.last.value());
        }
    }
    return text;
}

void BlockSet::sortAndMerge() {
    std::ranges::sort(ranges_, {}, &Range::first);
    std::vector<Range> merged;
    for (const Range& range : ranges_) {
        if (!merged.empty() && range.first.index() <= merged.back().last.index() + 1) {
            merged.back().last = std::max(merged.back().last, range.last);
        } else {
            merged.push_back(range);
        }
    }
    ranges_ = std::move(merged);
}

}  // namespace etscope
