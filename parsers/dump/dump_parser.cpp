#include "parsers/dump/dump_parser.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>
#include <utility>

#include "model/base/task.h"
#include "parsers/dump/dump_part.h"
#include "parsers/dump/logged_events.h"
#include "parsers/flat_access.h"
#include "parsers/input/storage/watched_file.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

using DumpOutline = std::span<const BlockOutline>;

std::size_t eventsIn(DumpOutline outline) {
    return outline.back().eventsBefore + outline.back().events;
}

/// Consecutive blocks with about the same number of events, one range for each core worth using.
std::vector<DumpOutline> shareOut(DumpOutline outline) {
    constexpr std::size_t kLeastEventsPerThread = 20'000;
    // Beyond this the memory bus is the limit, and each thread reserves address space.
    constexpr std::size_t kMostThreads = 4;
    const std::size_t events = eventsIn(outline);
    const std::size_t cores = std::thread::hardware_concurrency();
    const std::size_t count =
        std::clamp<std::size_t>(std::min(cores, events / kLeastEventsPerThread), 1, kMostThreads);
    std::vector<DumpOutline> shares;
    for (std::size_t i = 1; i < count; ++i) {
        const auto end = std::partition_point(outline.begin(), outline.end(), [&](const BlockOutline& block) {
            return block.eventsBefore < events * i / count;
        });
        shares.push_back(outline.first(end - outline.begin()));
        outline = outline.subspan(shares.back().size());
    }
    shares.push_back(outline);
    return shares;
}

std::vector<DumpPart> readParts(Bytes bytes, DumpOutline outline, TimeColumns times,
                                const Progress& progress) {
    std::atomic<std::size_t> read = 0;
    std::atomic<bool> abandoned = false;
    const EventsRead count = [&](std::size_t more) {
        read += more;
        if (abandoned) {
            throw Cancelled();
        }
    };
    // Only the caller's thread reports, so that the fraction never goes back.
    const EventsRead report = [&](std::size_t more) {
        progress.report("Reading the ETDump",
                        static_cast<double>(read += more) / static_cast<double>(eventsIn(outline)));
    };
    report(0);

    const std::vector<DumpOutline> shares = shareOut(outline);
    std::vector<std::future<DumpPart>> others;
    try {
        for (std::size_t i = 1; i < shares.size(); ++i) {
            others.push_back(startTask([&, i] { return readDumpPart(bytes, shares[i], times, count); }));
        }
        std::vector<DumpPart> parts;
        parts.push_back(readDumpPart(bytes, shares.front(), times, report));
        for (std::future<DumpPart>& other : others) {
            while (other.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout) {
                report(0);
            }
            parts.push_back(other.get());
        }
        return parts;
    } catch (...) {
        abandoned = true;
        throw;
    }
}

/// Joins parts, in order, into the dump whose columns they wrote.
class PartJoiner {
public:
    PartJoiner(DumpOutline outline, Dump& dump) : outline_(outline), dump_(dump), logged_(dump.logged) {}

    void add(DumpPart part) {
        const IdVector<PatternId, PatternId> patterns = renumberPatterns(part);
        for (const DumpPart::Block& block : part.blocks) {
            addBlock(patterns[block.pattern], block.profileEvents);
        }
    }

    void finish() {
        dump_.starts.resize(rows_);
        dump_.ends.resize(rows_);
        dump_.keys.reserve(keys_.size());
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            dump_.keys.add(keys_[EventKeyId(i)].owned());
        }
        for (PatternTable::Entry& pattern : patterns_.release()) {
            dump_.patterns.add({std::move(pattern.events), metadataOf(outline_[pattern.firstBlock])});
        }
    }

private:
    IdVector<PatternId, PatternId> renumberPatterns(DumpPart& part) {
        IdVector<EventKeyId, EventKeyId> keys;
        for (std::size_t i = 0; i < part.keys.size(); ++i) {
            keys.add(keys_.intern(part.keys[EventKeyId(i)]));
        }
        IdVector<PatternId, PatternId> patterns;
        for (PatternTable::Entry& pattern : part.patterns.release()) {
            for (EventKeyId& key : pattern.events) {
                key = keys[key];
            }
            patterns.add(patterns_.intern(pattern.events, dump_.blocks.size() + pattern.firstBlock));
        }
        return patterns;
    }

    void addBlock(PatternId pattern, std::size_t profileEvents) {
        const BlockOutline& block = outline_[dump_.blocks.size()];
        // Events of other kinds left gaps in the columns.
        if (block.eventsBefore != rows_) {
            for (std::vector<std::uint64_t>* column : {&dump_.starts, &dump_.ends}) {
                const std::uint64_t* first = column->data() + block.eventsBefore;
                std::copy(first, first + profileEvents, column->data() + rows_);
            }
        }
        if (profileEvents != block.events) {
            logged_.read(block, dump_.blocks.size());
        }
        const int input = block.table->bundled_input();
        dump_.blocks.push_back({.name = std::string(flat::text(block.table->name())),
                                .pattern = pattern,
                                .firstEvent = rows_,
                                .bundledInput = input >= 0 ? std::optional(input) : std::nullopt});
        rows_ += profileEvents;
    }

    std::map<std::size_t, std::string> metadataOf(const BlockOutline& block) {
        constexpr std::size_t kBytesPerMapNode = 80;
        std::map<std::size_t, std::string> found;
        std::size_t position = 0;
        for (flatbuffers::uoffset_t i = 0; i < block.events; ++i) {
            const etdump::ProfileEvent* event = block.table->events()->Get(i)->profile();
            if (!event) {
                continue;
            }
            if (const auto* metadata = event->metadata(); metadata && metadata->size() != 0) {
                metadataBytes_ += metadata->size() + kBytesPerMapNode;
                checkDumpLimit(metadataBytes_, limits::kDumpTextBytes, "bytes of delegate metadata");
                found.emplace_hint(found.end(), position, asText({metadata->data(), metadata->size()}));
            }
            ++position;
        }
        return found;
    }

    DumpOutline outline_;
    Dump& dump_;
    LoggedEventReader logged_;
    EventKeyTable keys_;
    PatternTable patterns_;
    std::size_t rows_ = 0;
    std::size_t metadataBytes_ = 0;
};

Dump parseFrame(const DumpFrame& frame, const Progress& progress) {
    const std::vector<BlockOutline> outline = outlineDump(frame, progress);
    Dump dump;
    dump.starts.resize(eventsIn(outline));
    dump.ends.resize(eventsIn(outline));
    dump.blocks.reserve(outline.size());
    PartJoiner joiner(outline, dump);
    for (DumpPart& part : readParts(frame.bytes, outline, {dump.starts, dump.ends}, progress)) {
        joiner.add(std::move(part));
    }
    joiner.finish();
    return dump;
}

/// Parses an aligned copy that has `lead` bytes before the dump.
Dump parseCopy(const DumpFrame& frame, std::size_t lead, const Progress& progress) {
    std::vector<std::uint8_t> copy(lead + frame.bytes.size());
    std::copy(frame.bytes.begin(), frame.bytes.end(), copy.data() + lead);
    return parseFrame({copy, lead + frame.rootAt}, progress);
}

Dump parseAnyAlignment(const DumpFrame& frame, const Progress& progress) {
    const bool aligned = reinterpret_cast<std::uintptr_t>(frame.bytes.data()) % alignof(std::uint64_t) == 0;
    try {
        return aligned ? parseFrame(frame, progress) : parseCopy(frame, 0, progress);
    } catch (const DamagedDump&) {
        // Where a script added the size prefix afterwards, or cut it off, the times are aligned four bytes
        // away.
        return parseCopy(frame, sizeof(std::uint32_t), progress);
    }
}

}  // namespace

Dump parseDump(Bytes bytes, const Progress& progress) {
    const DumpFrame frame = frameDump(bytes);
    freeze(frame.bytes);
    try {
        return parseAnyAlignment(frame, progress);
    } catch (const FormatError&) {
        refuseKnownDamage(frame);
        throw;
    }
}

}  // namespace etscope
