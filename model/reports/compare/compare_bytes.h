// Two builds by what their programs hold. Neither needs a dump.
#pragma once

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/compare/difference_order.h"

namespace etscope {

class Profile;

enum class ByteLevel { Size, Weights, Memory };

constexpr auto namesOf(ByteLevel /*unused*/) {
    return std::to_array<std::string_view>({"size", "weights", "memory"});
}

/// What one row is.
constexpr std::array<std::string_view, namesOf(ByteLevel{}).size()> kByteLevelSummaries{
    "a part of the program file", "a module, by the size of its weights (with submodules)",
    "an arena: a buffer of planned memory"};

/// The filter's choice of runs does not count. Throws Error when a side has no program, or when neither has
/// the filter's method.
Table compareBytes(const Profile& base, const Profile& next, ByteLevel level, const Filter& filter,
                   DifferenceOrder order, const Progress& progress);

}  // namespace etscope
