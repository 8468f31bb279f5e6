#include "model/display/graph/layout/columns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "model/display/graph/layout/sugiyama.h"

namespace etscope {
namespace {

constexpr double kBetweenBoxes = 22;
constexpr double kBesideEdge = 20;
constexpr int kCentringSweeps = 8;

/// Another column, and a distance from it.
struct ColumnTie {
    std::size_t other = 0;
    double distance = 0;
};

struct SlotColumn {
    double x = 0;
    /// The least distances to the columns beside it.
    std::vector<ColumnTie> onLeft;
    std::vector<ColumnTie> onRight;
    /// The distances at which its other edges would be straight.
    std::vector<ColumnTie> pulls;
};

class SlotPlacer {
public:
    SlotPlacer(std::span<const Slot> slots, std::span<const Hop> hops)
        : slots_(slots), hops_(hops), rank_(slots.size()), columnOf_(slots.size()), offset_(slots.size()) {}

    std::vector<double> place() {
        order();
        joinColumns();
        tieColumns();
        const std::vector<std::size_t> leftToRight = packLeft();
        for (int sweep = 0; sweep < kCentringSweeps; ++sweep) {
            std::for_each(leftToRight.rbegin(), leftToRight.rend(),
                          [this](std::size_t id) { centre(columns_[id]); });
            std::ranges::for_each(leftToRight, [this](std::size_t id) { centre(columns_[id]); });
        }
        std::vector<double> lefts(slots_.size());
        for (std::size_t slot = 0; slot < lefts.size(); ++slot) {
            lefts[slot] = columns_[columnOf_[slot]].x + offset_[slot];
        }
        const double least = std::ranges::min(lefts);
        for (double& left : lefts) {
            left -= least;
        }
        return lefts;
    }

private:
    void order() {
        std::vector<int> layers(slots_.size());
        std::ranges::transform(slots_, layers.begin(), &Slot::layer);
        std::vector<std::pair<std::size_t, std::size_t>> edges;
        for (const Hop& hop : hops_) {
            edges.emplace_back(hop.upper, hop.lower);
        }
        hint_ = sugiyamaPositions(layers, edges);
        inOrder_.resize(slots_.size());
        std::iota(inOrder_.begin(), inOrder_.end(), 0);
        std::ranges::stable_sort(inOrder_, {},
                                 [&](std::size_t slot) { return std::pair(layers[slot], hint_[slot]); });
        for (std::size_t rank = 0; rank < inOrder_.size(); ++rank) {
            rank_[inOrder_[rank]] = rank;
        }
    }

    /// A long edge stays straight before all, and then the path from box to box. Straight hops never cross,
    /// so the columns have an order from left to right.
    void joinColumns() {
        std::vector<Hop> hops(hops_.begin(), hops_.end());
        std::ranges::stable_sort(hops, {}, [this](const Hop& hop) {
            const bool upper = slots_[hop.upper].isBend;
            const bool lower = slots_[hop.lower].isBend;
            return std::tuple(slots_[hop.upper].isAside && !slots_[hop.lower].isAside, upper != lower, !upper,
                              std::abs(hint_[hop.upper] - hint_[hop.lower]));
        });
        // By the ranks of both ends, which rise from layer to layer.
        std::map<std::size_t, std::size_t> straight;
        std::vector<const Hop*> above(slots_.size());
        for (const Hop& hop : hops) {
            const auto next = straight.lower_bound(rank_[hop.upper]);
            if ((next == straight.end() ||
                 (next->first > rank_[hop.upper] && next->second > rank_[hop.lower])) &&
                (next == straight.begin() || std::prev(next)->second < rank_[hop.lower])) {
                straight.emplace_hint(next, rank_[hop.upper], rank_[hop.lower]);
                above[hop.lower] = &hop;
            }
        }
        for (const std::size_t slot : inOrder_) {
            if (const Hop* hop = above[slot]) {
                columnOf_[slot] = columnOf_[hop->upper];
                offset_[slot] = offset_[hop->upper] + hop->upperX - hop->lowerX;
            } else {
                columnOf_[slot] = columns_.size();
                columns_.emplace_back();
            }
        }
    }

    void tieColumns() {
        for (std::size_t rank = 1; rank < inOrder_.size(); ++rank) {
            const std::size_t left = inOrder_[rank - 1];
            const std::size_t right = inOrder_[rank];
            if (slots_[left].layer == slots_[right].layer) {
                const double gap =
                    slots_[left].width > 0 && slots_[right].width > 0 ? kBetweenBoxes : kBesideEdge;
                const double distance = offset_[left] + slots_[left].width + gap - offset_[right];
                columns_[columnOf_[right]].onLeft.push_back({columnOf_[left], distance});
                columns_[columnOf_[left]].onRight.push_back({columnOf_[right], distance});
            }
        }
        for (const Hop& hop : hops_) {
            if (columnOf_[hop.upper] != columnOf_[hop.lower]) {
                const double distance = offset_[hop.upper] + hop.upperX - offset_[hop.lower] - hop.lowerX;
                columns_[columnOf_[hop.lower]].pulls.push_back({columnOf_[hop.upper], distance});
                columns_[columnOf_[hop.upper]].pulls.push_back({columnOf_[hop.lower], -distance});
            }
        }
    }

    /// Gives the columns, each after those on its left.
    std::vector<std::size_t> packLeft() {
        std::vector<std::size_t> packed;
        std::vector<std::size_t> waitsFor(columns_.size());
        for (std::size_t id = 0; id < columns_.size(); ++id) {
            waitsFor[id] = columns_[id].onLeft.size();
            if (waitsFor[id] == 0) {
                packed.push_back(id);
            }
        }
        for (std::size_t done = 0; done < packed.size(); ++done) {
            const SlotColumn& column = columns_[packed[done]];
            for (const ColumnTie& tie : column.onRight) {
                columns_[tie.other].x = std::max(columns_[tie.other].x, column.x + tie.distance);
                if (--waitsFor[tie.other] == 0) {
                    packed.push_back(tie.other);
                }
            }
        }
        return packed;
    }

    void centre(SlotColumn& column) {
        double x = column.pulls.empty() ? column.x : 0;
        for (const ColumnTie& tie : column.pulls) {
            x += (columns_[tie.other].x + tie.distance) / static_cast<double>(column.pulls.size());
        }
        x = std::round(x);
        for (const ColumnTie& tie : column.onRight) {
            x = std::min(x, columns_[tie.other].x - tie.distance);
        }
        for (const ColumnTie& tie : column.onLeft) {
            x = std::max(x, columns_[tie.other].x + tie.distance);
        }
        column.x = x;
    }

    std::span<const Slot> slots_;
    std::span<const Hop> hops_;
    std::vector<double> hint_;
    /// The slots by layer, and from left to right; and each one's place in that.
    std::vector<std::size_t> inOrder_;
    std::vector<std::size_t> rank_;
    std::vector<std::size_t> columnOf_;
    std::vector<double> offset_;
    std::vector<SlotColumn> columns_;
};

}  // namespace

std::vector<double> placeSlots(std::span<const Slot> slots, std::span<const Hop> hops) {
    return slots.empty() ? std::vector<double>() : SlotPlacer(slots, hops).place();
}

}  // namespace etscope
