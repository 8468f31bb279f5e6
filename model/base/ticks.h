#pragma once

#include <compare>
#include <cstdint>

namespace etscope {

/// A length of time on the device's clock. Dumps do not say what a tick is; TimeScale does.
struct Ticks {
    std::int64_t count = 0;

    constexpr std::strong_ordering operator<=>(const Ticks&) const = default;
    // Unsigned, so that absurd times in a damaged file wrap and are not undefined.
    constexpr Ticks& operator+=(Ticks other) {
        count = static_cast<std::int64_t>(static_cast<std::uint64_t>(count) + other.count);
        return *this;
    }
    constexpr Ticks& operator-=(Ticks other) {
        count = static_cast<std::int64_t>(static_cast<std::uint64_t>(count) - other.count);
        return *this;
    }
    friend constexpr Ticks operator+(Ticks a, Ticks b) { return a += b; }
    friend constexpr Ticks operator-(Ticks a, Ticks b) { return a -= b; }
};

/// A mean or a percentile of ticks, which need not be whole.
struct FractionalTicks {
    double count = 0;

    constexpr std::partial_ordering operator<=>(const FractionalTicks&) const = default;
};

constexpr FractionalTicks fractional(Ticks ticks) {
    return {static_cast<double>(ticks.count)};
}

enum class TimeUnit { Nanoseconds, Microseconds, Milliseconds, Seconds, Cycles };

}  // namespace etscope
