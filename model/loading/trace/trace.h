// Several dumps as one list of blocks, with their keys and patterns numbered together.
#pragma once

#include <span>
#include <vector>

#include "model/loading/trace/outline.h"
#include "model/records/bundle.h"

namespace etscope {

struct TracePattern {
    Pattern pattern;
    Outline outline;
    BlockKind kind = BlockKind::Other;
    /// From a dump in which no instruction was timed, so that missing events prove nothing.
    bool wholeRunsOnly = false;
};

struct Trace {
    EventKeys keys;
    IdVector<PatternId, TracePattern> patterns;
    /// For each dump, the pattern of each of its blocks.
    std::vector<std::vector<PatternId>> blockPatterns;

    const EventKey& keyAt(const TracePattern& pattern, std::size_t position) const {
        return keys[pattern.pattern.events[position]];
    }
    /// All of a call's events in stored order, which identify it across patterns.
    static std::vector<EventKeyId> eventsOf(const TracePattern& pattern, const Call& call);
};

Trace joinDumps(std::span<const Input<Dump>> dumps);

}  // namespace etscope
