// queries answers questions about a loaded profile. Each function takes a Profile and mostly a Filter, and
// returns structs, with no thought of how they are shown. Times come from one pass in C++ over the stored
// columns of events, since SQLite needs a hundred times as long to group them. A query may keep its result
// in Profile::cache(), and assumes that nobody else uses the profile meanwhile.
#pragma once

#include <optional>
#include <string>

#include "model/base/block_set.h"

namespace etscope {

/// What to look at. A value, shared by the window's pages and built from the command line's options.
struct Filter {
    // These choose runs, and so change every figure.

    /// A block's label. Absent: all methods.
    std::optional<std::string> method;
    /// Leaves out each method's first runs.
    std::size_t skip = 0;
    std::optional<BlockSet> runs;

    // These only hide rows: shares stay fractions of the whole run.

    /// Words that a row's text must all hold, in any letter case.
    std::string text;
    /// A module with all below it; see moduleContains().
    std::optional<std::string> module;
    /// A backend's id; empty for what runs in no delegate.
    std::optional<std::string> backend;
    std::optional<std::size_t> top;

    /// Merges repeated layers in `modules`: `layers.*.attention`.
    bool foldRepeats = false;

    /// Without all that only hides or merges rows.
    Filter runsOnly() const { return {.method = method, .skip = skip, .runs = runs}; }

    bool choosesRuns() const { return skip > 0 || runs; }
    bool hidesRows() const { return !text.empty() || module || backend || top; }
    bool operator==(const Filter&) const = default;
};

}  // namespace etscope
