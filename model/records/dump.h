// What an ETDump holds. Events are columns; all that repeats is stored once.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"
#include "model/records/logged.h"

namespace etscope {

using EventKeyId = Id<struct EventKeyTag>;

/// What the runtime wrote about a profile event, apart from its times and metadata.
struct EventKey {
    /// Empty for an event that has a delegate id.
    std::string name;
    /// Absent when the event belongs to no instruction (a negative chain or id).
    std::optional<InstructionId> instruction;
    /// The backend's own id, an integer in decimal. Empty when there is none.
    std::string delegateId;
    bool delegateIdIsInteger = false;

    bool operator==(const EventKey&) const = default;
};

struct Pattern {
    /// In stored order: an event is stored when it ends, so children precede their parent.
    std::vector<EventKeyId> events;
    /// Non-empty delegate metadata by position in `events`, from the first block with this pattern.
    std::map<std::size_t, std::string> metadata;
};

struct DumpBlock {
    std::string name;
    PatternId pattern;
    /// Where the block's events begin in Dump::starts and Dump::ends.
    std::size_t firstEvent = 0;
    std::optional<int> bundledInput;
};

struct Dump {
    /// Keys and patterns are distinct, and numbered in order of first appearance.
    IdVector<EventKeyId, EventKey> keys;
    IdVector<PatternId, Pattern> patterns;
    std::vector<DumpBlock> blocks;
    /// Raw clock readings, one per profile event.
    std::vector<std::uint64_t> starts;
    std::vector<std::uint64_t> ends;
    LoggedEvents logged;
};

}  // namespace etscope
