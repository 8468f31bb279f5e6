// The things that are compared, as one side has them, and how they find their like on the other.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/queries/compare/comparison.h"
#include "model/queries/time/time_series.h"

namespace etscope {

enum class CompareLevel { Methods, Modules, ModuleTree, OpTypes, Operators };

constexpr auto namesOf(CompareLevel /*unused*/) {
    return std::to_array<std::string_view>({"methods", "modules", "module-tree", "op-types", "operators"});
}

/// What one row is.
constexpr std::array<std::string_view, namesOf(CompareLevel{}).size()> kCompareLevelSummaries{
    "a method", "a module, by its self time (without submodules)",
    "a module, by its total time (with submodules)", "an operator type",
    "a CPU kernel, an operator in a delegate, or the time left over in a call or run"};

struct ComparedEntry {
    /// What it pairs by, strictest first.
    std::vector<std::string> keys;
    std::string module;
    /// An operator, or the first of a type.
    const OperatorInfo* op = nullptr;
    OperatorId id;
    /// Empty for a module to which nothing is charged.
    TimeSeries times;
    /// The median time of rows in which a module takes part, but which are charged above it.
    FractionalTicks hidden;
    bool inferred = false;
    bool estimated = false;
};

/// Operators come in order of execution. None for a side without runs.
std::vector<ComparedEntry> entriesOf(const ComparedMethod& side, CompareLevel level, const Filter& filter);

/// One of the two may be null.
struct EntryPair {
    const ComparedEntry* base = nullptr;
    const ComparedEntry* next = nullptr;
};

/// Pairs by the first key, what is left by the second, and so on. Operators with equal keys pair in order;
/// anything else only when it is alone with its key.
std::vector<EntryPair> pairEntries(const std::vector<ComparedEntry>& base,
                                   const std::vector<ComparedEntry>& next, CompareLevel level);

}  // namespace etscope
