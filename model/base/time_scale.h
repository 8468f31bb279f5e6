#pragma once

#include <array>
#include <optional>

#include "model/base/columns.h"
#include "model/base/enum_names.h"
#include "model/base/ticks.h"

namespace etscope {

constexpr auto namesOf(TimeUnit /*unused*/) {
    return std::to_array<std::string_view>({"ns", "us", "ms", "s", "cycles"});
}

// clang-format off
#define ETSCOPE_TIME_SCALE(COLUMN) \
    COLUMN(std::optional<TimeUnit>, tick, "tick", \
           "The unit of the ETDump's timestamps. Nanoseconds are assumed when it is empty.") \
    COLUMN(std::optional<double>, clockHz, "clock_hz", \
           "The clock rate in Hz, which converts cycles to time.") \
    COLUMN(std::optional<TimeUnit>, unit, "unit", "The unit to show times in, if one was chosen.")
// clang-format on
/// What a tick is, and the unit to show times in. Each member is absent until someone states it.
struct TimeScale {
    ETSCOPE_COLUMNS(ETSCOPE_TIME_SCALE)

    bool operator==(const TimeScale&) const = default;

    /// With what `stated` has. A new tick also drops the unit, which it may be unable to reach.
    TimeScale overriddenBy(const TimeScale& stated) const;
    /// With this unit if the ticks can be shown in it, else with none.
    TimeScale shownIn(std::optional<TimeUnit> wanted) const;

    bool statesTick() const { return tick || clockHz; }
    /// Unless stated: cycles when there is a clock rate, else nanoseconds.
    TimeUnit tickUnit() const;
    /// Unless stated: cycles when they cannot become time, else milliseconds.
    TimeUnit displayUnit() const;
    bool canConvertTo(TimeUnit target) const;
    /// Throws Error when the clock rate is no positive number or the display unit cannot be reached.
    void validate() const;

    /// `target` must satisfy canConvertTo.
    double convert(FractionalTicks ticks, TimeUnit target) const;
    double inDisplayUnit(FractionalTicks ticks) const { return convert(ticks, displayUnit()); }
};

}  // namespace etscope
