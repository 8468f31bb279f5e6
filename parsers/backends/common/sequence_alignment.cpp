#include "parsers/backends/common/sequence_alignment.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace etscope {
namespace {

using PathCost = std::int32_t;
constexpr PathCost kUnreachable = std::numeric_limits<PathCost>::max() / 4;
/// How many steps an alignment may stray from where the landmarks put it.
constexpr std::size_t kBandRadius = 128;

/// How far along its sequence each boundary between items lies, from 0 to 1.
std::vector<double> progressAlong(std::span<const SequenceItem> items) {
    constexpr double kLandmarkWeight = 1024;
    std::vector<double> progress{0};
    for (const SequenceItem& item : items) {
        progress.push_back(progress.back() + (item.landmark ? kLandmarkWeight : 1));
    }
    const double total = std::max(progress.back(), 1.0);
    for (double& value : progress) {
        value /= total;
    }
    return progress;
}

/// The cells of one row: with this many events taken, from `first` to `last` steps may be.
struct BandRow {
    std::size_t first = 0;
    std::size_t last = 0;
    /// Where the row starts among all cells.
    std::size_t offset = 0;

    bool holds(std::size_t column) const { return column >= first && column <= last; }
};

std::vector<BandRow> bandFor(std::span<const SequenceItem> events, std::span<const SequenceItem> steps) {
    const std::vector<double> stepProgress = progressAlong(steps);
    std::vector<std::size_t> centres;
    for (const double progress : progressAlong(events)) {
        const auto centre = std::ranges::lower_bound(stepProgress, progress) - stepProgress.begin();
        centres.push_back(std::min(static_cast<std::size_t>(centre), steps.size()));
    }
    centres.push_back(steps.size());
    std::vector<BandRow> rows;
    std::size_t offset = 0;
    for (std::size_t row = 0; row <= events.size(); ++row) {
        // Each row reaches its neighbours' centres, so that a long run of dropped steps can be crossed.
        const std::size_t before = centres[row == 0 ? 0 : row - 1];
        rows.push_back({before - std::min(before, kBandRadius),
                        std::min(centres[row + 1] + kBandRadius, steps.size()), offset});
        offset += rows.back().last - rows.back().first + 1;
    }
    return rows;
}

/// A forward pass finds the cheapest way to each cell. Walking back along the moves that achieve those
/// costs then visits exactly the cheapest alignments.
class Aligner {
public:
    Aligner(std::span<const SequenceItem> events, std::span<const SequenceItem> steps,
            const PairCost& pairCost)
        : events_(events), steps_(steps), pairCost_(pairCost), rows_(bandFor(events, steps)) {
        costs_.resize(indexOf(events.size(), steps.size()) + 1);
    }

    SequenceAlignment run() {
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            for (std::size_t column = rows_[row].first; column <= rows_[row].last; ++column) {
                const Moves moves = movesTo(row, column);
                const PathCost best = std::min(moves.pair, std::min(moves.skipEvent, moves.skipStep));
                costs_[indexOf(row, column)] = row + column == 0 ? 0 : best;
            }
        }
        return {costs_.back(), allPairings(), onePairing()};
    }

private:
    /// The cost of reaching a cell by each kind of last move.
    struct Moves {
        PathCost pair = kUnreachable;
        PathCost skipEvent = kUnreachable;
        PathCost skipStep = kUnreachable;
    };

    std::size_t indexOf(std::size_t row, std::size_t column) const {
        return rows_[row].offset + column - rows_[row].first;
    }

    Moves movesTo(std::size_t row, std::size_t column) const {
        Moves moves;
        if (column > rows_[row].first) {
            moves.skipStep = costs_[indexOf(row, column - 1)] + steps_[column - 1].skipCost;
        }
        if (row == 0) {
            return moves;
        }
        if (rows_[row - 1].holds(column)) {
            moves.skipEvent = costs_[indexOf(row - 1, column)] + events_[row - 1].skipCost;
        }
        if (column > 0 && rows_[row - 1].holds(column - 1)) {
            if (const int cost = pairCost_(row - 1, column - 1); cost != kCannotPair) {
                moves.pair = costs_[indexOf(row - 1, column - 1)] + cost;
            }
        }
        return moves;
    }

    bool onEdge(std::size_t row, std::size_t column) const {
        return (column == rows_[row].first && column > 0) ||
               (column == rows_[row].last && column < steps_.size());
    }

    std::vector<EventPairing> allPairings() const {
        std::vector<EventPairing> pairings(events_.size());
        std::vector<std::uint8_t> onPath(costs_.size());
        onPath.back() = 1;
        for (std::size_t row = rows_.size(); row-- > 0;) {
            for (std::size_t column = rows_[row].last + 1; column-- > rows_[row].first;) {
                const std::size_t cell = indexOf(row, column);
                if (onPath[cell] == 0) {
                    continue;
                }
                if (onEdge(row, column)) {
                    return std::vector<EventPairing>(events_.size());
                }
                const Moves moves = movesTo(row, column);
                if (moves.skipStep == costs_[cell]) {
                    onPath[cell - 1] = 1;
                }
                if (moves.skipEvent == costs_[cell]) {
                    onPath[indexOf(row - 1, column)] = 1;
                    pairings[row - 1].maybeUnpaired = true;
                }
                if (moves.pair == costs_[cell]) {
                    onPath[indexOf(row - 1, column - 1)] = 1;
                    pairings[row - 1].steps.push_back(column - 1);
                }
            }
        }
        for (EventPairing& pairing : pairings) {
            std::ranges::reverse(pairing.steps);
        }
        return pairings;
    }

    std::vector<std::optional<std::size_t>> onePairing() const {
        std::vector<std::optional<std::size_t>> stepOf(events_.size());
        for (std::size_t row = events_.size(), column = steps_.size(); row > 0;) {
            const Moves moves = movesTo(row, column);
            const PathCost cost = costs_[indexOf(row, column)];
            if (moves.pair == cost) {
                stepOf[--row] = --column;
            } else if (moves.skipStep == cost) {
                --column;
            } else {
                --row;
            }
        }
        return stepOf;
    }

    std::span<const SequenceItem> events_;
    std::span<const SequenceItem> steps_;
    const PairCost& pairCost_;
    std::vector<BandRow> rows_;
    std::vector<PathCost> costs_;
};

}  // namespace

SequenceAlignment alignSequences(std::span<const SequenceItem> events, std::span<const SequenceItem> steps,
                                 const PairCost& pairCost) {
    return Aligner(events, steps, pairCost).run();
}

}  // namespace etscope
