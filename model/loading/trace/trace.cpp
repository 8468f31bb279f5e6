#include "model/loading/trace/trace.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "model/base/hash_index.h"
#include "model/base/text/escape.h"

namespace etscope {
namespace {

class DumpJoiner {
public:
    void add(const Dump& dump) {
        IdVector<EventKeyId, EventKeyId> joinedKeys;
        trace_.keys.reserve(dump.keys.size());
        for (const EventKey& key : dump.keys) {
            joinedKeys.add(intern(key));
        }
        const bool wholeRunsOnly = std::ranges::none_of(dump.keys, isInstructionEvent);
        // A block's name tells a failed run from an application's own block with the same events.
        std::map<std::pair<PatternId, std::string_view>, PatternId> joinedPatterns;
        std::vector<PatternId>& blocks = trace_.blockPatterns.emplace_back();
        for (const DumpBlock& block : dump.blocks) {
            const auto [joined, isNew] = joinedPatterns.try_emplace({block.pattern, block.name});
            if (isNew) {
                Pattern pattern = dump.patterns[block.pattern];
                for (EventKeyId& key : pattern.events) {
                    key = joinedKeys[key];
                }
                joined->second = intern(std::move(pattern), block.name, wholeRunsOnly);
            }
            blocks.push_back(joined->second);
        }
    }

    Trace finish() { return std::move(trace_); }

private:
    EventKeyId intern(const EventKey& raw) {
        EventKey key{validUtf8(raw.name), raw.instruction, validUtf8(raw.delegateId),
                     raw.delegateIdIsInteger};
        const std::size_t hash = hashOf(key.instruction, key.name, key.delegateId);
        return keyIds_.intern(hash, trace_.keys, std::move(key));
    }

    PatternId intern(Pattern pattern, std::string_view blockName, bool wholeRunsOnly) {
        Outline outline = outlineOf(pattern, trace_.keys);
        const BlockKind kind = outline.kindOf(blockName);
        const auto [known, isNew] =
            patternIds_.try_emplace({kind, wholeRunsOnly, pattern.events}, trace_.patterns.nextId());
        return isNew ? trace_.patterns.add({std::move(pattern), std::move(outline), kind, wholeRunsOnly})
                     : known->second;
    }

    Trace trace_;
    HashIndex<EventKeyId> keyIds_;
    std::map<std::tuple<BlockKind, bool, std::vector<EventKeyId>>, PatternId> patternIds_;
};

}  // namespace

std::vector<EventKeyId> Trace::eventsOf(const TracePattern& pattern, const Call& call) {
    std::vector<EventKeyId> events;
    events.reserve(call.inner.size() + 2);
    for (const std::size_t position : call.inner) {
        events.push_back(pattern.pattern.events[position]);
    }
    for (const std::optional<std::size_t> position : {call.kernel, call.outer}) {
        if (position) {
            events.push_back(pattern.pattern.events[*position]);
        }
    }
    return events;
}

Trace joinDumps(std::span<const Input<Dump>> dumps) {
    DumpJoiner joiner;
    for (const Input<Dump>& dump : dumps) {
        joiner.add(dump.content);
    }
    return joiner.finish();
}

}  // namespace etscope
