// What changed between two builds, in a few sentences and rows.
#pragma once

#include <string>
#include <vector>

#include "model/queries/compare/comparison.h"
#include "model/reports/table/table.h"

namespace etscope {

/// `forward takes 36.0% less time: 56.0 ms → 35.8 ms, over 12 and 12 runs.`
std::string describeTotalChange(const MethodPair& pair, const TimeScale& scale, const Progress& progress);

/// One sentence on the files' sizes and one on planned memory. Empty unless both sides have a program.
std::string describeByteChanges(const Profile& base, const Profile& next, const Filter& filter,
                                const Progress& progress);

/// Rows of a comparison: the few largest gains and losses that are not known to be noise, largest first. They
/// are modules by their own time, with repeated layers folded, or operator types if a side has no record.
Table largestChanges(const Comparison& comparison, const MethodPair& pair, const Progress& progress);

/// The titles of the advice that only one side gets.
struct AdviceChanges {
    std::vector<std::string> resolved;
    std::vector<std::string> added;
};

/// Advice on how a side was recorded is left out: the comparison has its own notes on that. None unless
/// both sides have the same kinds of file, since advice also comes and goes with those.
AdviceChanges adviceChanges(const Profile& base, const Profile& next, const MethodPair& pair,
                            const Progress& progress);

}  // namespace etscope
