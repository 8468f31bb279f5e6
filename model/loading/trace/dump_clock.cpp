#include "model/loading/trace/dump_clock.h"

#include <algorithm>
#include <limits>

namespace etscope {
namespace {

constexpr std::uint64_t kPeriod = std::uint64_t{1} << 32U;
/// Over a hundred days of nanoseconds: beyond this a difference is no duration.
constexpr std::uint64_t kLongestDuration = std::uint64_t{1} << 53U;

Ticks asTicks(std::uint64_t reading) {
    return {static_cast<std::int64_t>(reading)};
}

/// A smaller step back is a clock at fault, or a writer that restarts its clock for each block.
bool isWrap(std::uint64_t earlier, std::uint64_t later) {
    return earlier < kPeriod && later < earlier && earlier - later > kPeriod / 2;
}

}  // namespace

DumpClock::DumpClock(const Dump& dump) : dump_(dump) {
    for (const EventKey& key : dump.keys) {
        onHostClock_.push_back(key.delegateId.empty() ? 1 : 0);
    }
    wraps_ = detectWrap();
}

bool DumpClock::detectWrap() const {
    bool wrapped = false;
    std::uint64_t previousEnd = 0;
    for (const DumpBlock& block : dump_.blocks) {
        std::size_t event = block.firstEvent;
        for (const EventKeyId key : dump_.patterns[block.pattern].events) {
            const std::uint64_t start = dump_.starts[event];
            const std::uint64_t end = dump_.ends[event++];
            if (onHostClock_[key.index()] == 0) {
                continue;
            }
            if ((start | end) >= kPeriod) {
                return false;
            }
            wrapped = wrapped || isWrap(start, end) || isWrap(previousEnd, end);
            previousEnd = end;
        }
    }
    return wrapped;
}

Ticks DumpClock::duration(std::uint64_t start, std::uint64_t end, EventKeyId key) {
    if (end >= start && end - start < kLongestDuration) {
        return asTicks(end - start);
    }
    if (isWrap(start, end) && (wraps_ || onHostClock_[key.index()] == 0)) {
        return asTicks((end - start) % kPeriod);
    }
    ++backwardEvents_;
    return {};
}

const BlockTimes& DumpClock::read(const DumpBlock& block, const Outline& outline) {
    const std::vector<EventKeyId>& keys = dump_.patterns[block.pattern].events;
    times_.durations.resize(keys.size());
    times_.offsets.resize(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::uint64_t start = dump_.starts[block.firstEvent + i];
        times_.durations[i] = duration(start, dump_.ends[block.firstEvent + i], keys[i]);
        times_.offsets[i] = asTicks(start);
    }
    if (wraps_) {
        unwrap(block, outline);
    }

    std::int64_t first = std::numeric_limits<std::int64_t>::max();
    std::int64_t last = std::numeric_limits<std::int64_t>::min();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (onHostClock_[keys[i].index()] != 0) {
            first = std::min(first, times_.offsets[i].count);
            last = std::max(last, (times_.offsets[i] + times_.durations[i]).count);
        }
    }
    times_.start = first <= last ? Ticks{first} : times_.start + times_.length;
    times_.length =
        first <= last ? std::clamp(Ticks{last} - Ticks{first}, {}, asTicks(kLongestDuration)) : Ticks{};
    for (Ticks& offset : times_.offsets) {
        offset -= times_.start;
    }
    return times_;
}

void DumpClock::unwrap(const DumpBlock& block, const Outline& outline) {
    const std::vector<EventKeyId>& keys = dump_.patterns[block.pattern].events;
    Ticks earliest{std::numeric_limits<std::int64_t>::max()};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (onHostClock_[keys[i].index()] == 0) {
            times_.offsets[i] = asTicks(latest_ + (dump_.starts[block.firstEvent + i] - latest_) % kPeriod);
            continue;
        }
        const std::uint64_t start = dump_.starts[block.firstEvent + i];
        const std::uint64_t end = dump_.ends[block.firstEvent + i];
        // Events are stored as they end, so each ends less than one period after the one before.
        latest_ += end - latest_ % kPeriod + (isWrap(latest_ % kPeriod, end) ? kPeriod : 0);
        times_.offsets[i] = asTicks(latest_) - times_.durations[i];
        const bool backward = end < start && !isWrap(start, end);
        // A run may last over half a period, which its two readings cannot show but its instructions do.
        if (i == outline.run && times_.offsets[i] > earliest) {
            // Signed, for a clock that stepped back just after the run began.
            const auto lead = static_cast<std::int32_t>(static_cast<std::uint64_t>(earliest.count) - start);
            times_.offsets[i] = earliest - Ticks{lead};
            times_.durations[i] = std::max(asTicks(latest_) - times_.offsets[i], Ticks{});
            backwardEvents_ -= backward && times_.durations[i] > Ticks{} ? 1 : 0;
        }
        if (dump_.keys[keys[i]].instruction && !backward) {
            earliest = std::min(earliest, times_.offsets[i]);
        }
    }
    // A backend's event that began before the named event stored ahead of it was placed a period late.
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (times_.offsets[i] > asTicks(latest_)) {
            times_.offsets[i] -= asTicks(kPeriod);
        }
    }
}

}  // namespace etscope
