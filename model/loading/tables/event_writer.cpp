#include "model/loading/tables/event_writer.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/loading/trace/dump_clock.h"
#include "model/store/block_tables.h"

namespace etscope {
namespace {

void noteClock(const Input<Dump>& dump, const DumpClock& clock, bool moved, StoredEvents& stored) {
    const auto note = [&](Severity severity, std::string code, std::string_view text,
                          std::string advice = {}) {
        stored.diagnostics.push_back({severity,
                                      std::move(code),
                                      fmt::format("In {}, {}", dump.name, text),
                                      {std::move(advice)},
                                      dump.path});
    };
    if (clock.wraps()) {
        stored.clockWrapped = true;
        note(Severity::Info, "timer-wrap",
             "the device's 32-bit tick counter wrapped around, and the times were corrected for that. A "
             "kernel or a pause that lasted more than half of the counter's range would still look too "
             "short.");
    }
    if (clock.backwardEvents() > 0) {
        note(Severity::Warning, "clock-backwards",
             fmt::format(
                 "{} ended before starting, or impossibly long after. Such events count as taking no time.",
                 formatCount(clock.backwardEvents(), "event")),
             "Check the platform's et_pal_current_ticks().");
    }
    if (!moved) {
        note(Severity::Warning, "clock-stopped", "the clock never moves, so every time is 0.",
             "Give the platform a working et_pal_current_ticks(), "
             "or enable the core's cycle counter.");
    }
}

}  // namespace

StoredEvents writeEvents(Database& database, std::span<const Input<Dump>> dumps, const Trace& trace,
                         const Progress& progress) {
    StoredEvents stored;
    EventInserter inserter(database);
    Ticks timelineEnd;
    for (std::size_t file = 0; file < dumps.size(); ++file) {
        const Dump& dump = dumps[file].content;
        DumpClock clock(dump);
        std::optional<Ticks> previousEnd;
        bool moved = false;
        for (std::size_t index = 0; index < dump.blocks.size(); ++index) {
            progress.report("Storing events",
                            static_cast<double>(index) / static_cast<double>(dump.blocks.size()));
            const DumpBlock& raw = dump.blocks[index];
            const PatternId patternId = trace.blockPatterns[file][index];
            const TracePattern& pattern = trace.patterns[patternId];
            const BlockTimes& times = clock.read(raw, pattern.outline);
            const std::optional<std::size_t> total =
                pattern.outline.run ? pattern.outline.run : pattern.outline.load;
            // A block never starts before the previous one ends, even if the clock was reset between them.
            const Ticks start =
                timelineEnd + std::max(times.start - previousEnd.value_or(times.start), Ticks{});
            inserter.add(stored.blocks.nextId(), times.start, times.durations, times.offsets);
            stored.blocks.add({.id = stored.blocks.nextId(),
                               .file = FileId(file),
                               .name = validUtf8(raw.name),
                               .kind = pattern.kind,
                               .pattern = patternId,
                               .bundledInput = raw.bundledInput,
                               .start = start,
                               .length = times.length,
                               .total = total ? std::optional(times.durations[*total]) : std::nullopt});
            timelineEnd = start + times.length;
            previousEnd = times.durations.empty() ? previousEnd : times.start + times.length;
            moved = moved || times.length > Ticks{};
        }
        noteClock(dumps[file], clock, moved || dump.starts.empty(), stored);
    }
    return stored;
}

}  // namespace etscope
