#pragma once

#include <array>
#include <optional>

#include "model/base/enum_names.h"
#include "model/base/ticks.h"

namespace etscope {

constexpr auto namesOf(TimeUnit /*unused*/) {
    return std::to_array<std::string_view>({"ns", "us", "ms", "s", "cycles"});
}

/// What a tick is, and the unit to show times in. Each member is absent until someone states it.
struct TimeScale {
    std::optional<TimeUnit> tick;
    std::optional<double> clockHz;
    std::optional<TimeUnit> unit;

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
