#include "model/base/time_scale.h"

#include <cmath>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/base/remedy.h"

namespace etscope {
namespace {

double unitsPerSecond(TimeUnit unit, std::optional<double> clockHz) {
    constexpr std::array kPerSecond{1e9, 1e6, 1e3, 1.0};
    return unit == TimeUnit::Cycles ? clockHz.value_or(1) : kPerSecond[static_cast<std::size_t>(unit)];
}

}  // namespace

TimeScale TimeScale::overriddenBy(const TimeScale& stated) const {
    return {.tick = stated.tick ? stated.tick : tick,
            .clockHz = stated.clockHz ? stated.clockHz : clockHz,
            .unit = stated.unit || stated.tick ? stated.unit : unit};
}

TimeScale TimeScale::shownIn(std::optional<TimeUnit> wanted) const {
    return {
        .tick = tick, .clockHz = clockHz, .unit = wanted && canConvertTo(*wanted) ? wanted : std::nullopt};
}

TimeUnit TimeScale::tickUnit() const {
    return tick.value_or(clockHz ? TimeUnit::Cycles : TimeUnit::Nanoseconds);
}

TimeUnit TimeScale::displayUnit() const {
    return unit.value_or(canConvertTo(TimeUnit::Milliseconds) ? TimeUnit::Milliseconds : TimeUnit::Cycles);
}

bool TimeScale::canConvertTo(TimeUnit target) const {
    return clockHz || (tickUnit() == TimeUnit::Cycles) == (target == TimeUnit::Cycles);
}

void TimeScale::validate() const {
    if (clockHz && (!std::isfinite(*clockHz) || *clockHz < 1)) {
        throw Error(fmt::format("the clock rate {} is impossible; give it in hertz, as in 400e6", *clockHz));
    }
    if (!canConvertTo(displayUnit())) {
        throw ActionNeeded(fmt::format("timestamps in {} cannot be shown in {} without a clock rate",
                                       nameOf(tickUnit()), nameOf(displayUnit())),
                           {"give one", Action::GiveClockRate});
    }
}

double TimeScale::convert(FractionalTicks ticks, TimeUnit target) const {
    const double from = unitsPerSecond(tickUnit(), clockHz);
    const double to = unitsPerSecond(target, clockHz);
    // The ratio above 1 is exact, so the result is rounded once.
    return from > to ? ticks.count / (from / to) : ticks.count * (to / from);
}

}  // namespace etscope
