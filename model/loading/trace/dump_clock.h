// Turns a dump's raw clock readings into durations and positions, undoing the wraps of a 32-bit counter.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/base/ticks.h"
#include "model/loading/trace/trace.h"

namespace etscope {

struct BlockTimes {
    /// On the dump's clock, unwrapped.
    Ticks start;
    Ticks length;
    std::vector<Ticks> durations;
    /// From `start`.
    std::vector<Ticks> offsets;
};

class DumpClock {
public:
    explicit DumpClock(const Dump& dump);

    /// Blocks must be read in order. The result is overwritten by the next call.
    const BlockTimes& read(const DumpBlock& block, const Outline& outline);

    bool wraps() const { return wraps_; }
    /// Events that end before they start, by too little for a wrap, or on a wider clock. They count as 0.
    std::int64_t backwardEvents() const { return backwardEvents_; }

private:
    bool detectWrap() const;
    Ticks duration(std::uint64_t start, std::uint64_t end, EventKeyId key);
    void unwrap(const DumpBlock& block, const Outline& outline);

    const Dump& dump_;
    /// By key: named events are on the host's clock, while a backend's may be on any.
    std::vector<std::uint8_t> onHostClock_;
    bool wraps_ = false;
    std::int64_t backwardEvents_ = 0;
    /// The unwrapped end of the latest event. Its low 32 bits are that event's reading.
    std::uint64_t latest_ = 0;
    BlockTimes times_;
};

}  // namespace etscope
