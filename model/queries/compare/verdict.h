// When a difference counts as real.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/base/progress.h"
#include "model/queries/compare/entries.h"

namespace etscope {

/// For a whole table, not for each row.
constexpr double kSignificanceLevel = 0.05;
constexpr std::size_t kMinimumRuns = 5;
/// Two recordings of one build differ by a few percent in all their runs, which no test can see through.
constexpr double kMinimumMethodChange = 0.05;
constexpr double kMinimumPartChange = 0.10;
/// Of the shorter of the two median runs. Keeps out rows of a tick or two.
constexpr double kMinimumShareOfRun = 0.002;

double defaultMinimumChange(CompareLevel level);
/// The rule, in a sentence.
std::string describeVerdicts(double minimumChange);

/// One row of a comparison. Times are medians, absent on a side that lacks the row.
struct ComparedRow {
    const MethodPair* method = nullptr;
    EntryPair entries;
    std::optional<FractionalTicks> base;
    std::optional<FractionalTicks> next;
    /// Adjusted for the number of rows. Both are absent when the runs cannot tell.
    std::optional<double> pValue;
    std::optional<bool> significant;

    FractionalTicks delta() const;
    std::optional<double> change() const;
};

/// With its medians, but no verdict yet.
ComparedRow comparedRow(const MethodPair& method, EntryPair entries);

/// Gives the rows of one table their verdicts.
void judge(std::span<ComparedRow> rows, double minimumChange, const Progress& progress);

}  // namespace etscope
