// Reads the events of consecutive blocks, apart from the rest of the dump: one thread's share.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "parsers/dump/dump_outline.h"
#include "parsers/dump/event_tables.h"

namespace etscope {

/// Its ids count within the part; the parser renumbers them when it joins the parts.
struct DumpPart {
    struct Block {
        PatternId pattern;
        std::size_t profileEvents = 0;
    };

    EventKeyTable keys;
    PatternTable patterns;
    std::vector<Block> blocks;
};

/// The dump's columns of times, with room for every event of any kind. Parts write to ranges of their own.
struct TimeColumns {
    std::span<std::uint64_t> starts;
    std::span<std::uint64_t> ends;
};

/// Is told how many more events have been read, and throws to stop the reading.
using EventsRead = std::function<void(std::size_t count)>;

/// Verifies each event just before reading it, while it is in the cache. A block's times are written from
/// its `eventsBefore` on. Throws FormatError.
DumpPart readDumpPart(Bytes bytes, std::span<const BlockOutline> blocks, TimeColumns times,
                      const EventsRead& eventsRead);

}  // namespace etscope
