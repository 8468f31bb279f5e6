// Lines up a call's events with the steps that a partition was expected to run, keeping both in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace etscope {

/// An event or a step.
struct SequenceItem {
    /// The cost of leaving it unpaired.
    int skipCost = 0;
    /// It is of a kind that is all but never added or dropped, so both sequences hold about as many.
    bool landmark = false;
};

/// The cost of two items that cannot be paired.
constexpr int kCannotPair = -1;
using PairCost = std::function<int(std::size_t event, std::size_t step)>;

/// What all the cheapest alignments say about one event.
struct EventPairing {
    /// Every step that one of them pairs it with, ascending.
    std::vector<std::size_t> steps;
    /// One of them leaves it unpaired.
    bool maybeUnpaired = false;

    bool alwaysPaired() const { return !steps.empty() && !maybeUnpaired; }
    bool neverPaired() const { return steps.empty() && maybeUnpaired; }
};

struct SequenceAlignment {
    std::int64_t cost = 0;
    /// One per event.
    std::vector<EventPairing> pairings;
    /// One of the cheapest alignments: the step of each event.
    std::vector<std::optional<std::size_t>> example;
};

/// An edit distance within a band that follows the landmarks, so time and memory are linear. If a
/// cheapest alignment touches the band's edge a cheaper one may lie beyond, so all pairings are left blank.
SequenceAlignment alignSequences(std::span<const SequenceItem> events, std::span<const SequenceItem> steps,
                                 const PairCost& pairCost);

}  // namespace etscope
