#include "model/display/graph/layout/level.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "model/display/graph/layout/columns.h"

namespace etscope {
namespace {

/// The gap between two layers grows with how far its edges must swing.
constexpr double kLeastGap = 12;
constexpr double kGreatestGap = 44;
constexpr double kGapPerSwing = 0.1;
constexpr double kBetweenArrivals = 20;

/// What depends on an input stands as high as it can. The rest, such as a weight or a mask that is made from
/// constants, waits just above its first user.
std::vector<Slot> slotsOf(std::span<const LevelItem> items, std::span<const LevelLink> links) {
    using Role = LevelItem::Role;
    std::vector<std::vector<std::size_t>> users(items.size());
    for (const LevelLink& link : links) {
        users[link.from].push_back(link.to);
    }
    const bool hasEntries = std::ranges::count(items, Role::Entry, &LevelItem::role) > 0;
    std::vector<int> layers(items.size());
    std::vector<bool> fed(items.size());
    int exitLayer = 0;
    for (std::size_t item = 0; item < items.size(); ++item) {
        const Role role = items[item].role;
        layers[item] = std::max(layers[item], hasEntries && role != Role::Entry ? 1 : 0);
        fed[item] = fed[item] || role == Role::Entry || role == Role::Source;
        exitLayer = role == Role::Exit ? exitLayer : std::max(exitLayer, layers[item] + 1);
        for (const std::size_t user : users[item]) {
            layers[user] = std::max(layers[user], layers[item] + 1);
            fed[user] = fed[user] || fed[item];
        }
    }
    for (std::size_t item = items.size(); item-- > 0;) {
        if (items[item].role == Role::Exit) {
            layers[item] = exitLayer;
        } else if (!fed[item] && !users[item].empty()) {
            layers[item] =
                layers[std::ranges::min(users[item], {}, [&](std::size_t user) { return layers[user]; })] - 1;
        }
    }
    std::vector<Slot> slots;
    for (std::size_t item = 0; item < items.size(); ++item) {
        slots.push_back({.layer = layers[item], .width = items[item].size.width, .isAside = !fed[item]});
    }
    return slots;
}

class LevelPlanner {
public:
    LevelPlanner(std::span<const LevelItem> items, std::span<const LevelLink> links)
        : items_(items), links_(links) {}

    Level plan() {
        slots_ = slotsOf(items_, links_);
        for (const LevelLink& link : links_) {
            addHops(link);
        }
        lefts_ = placeSlots(slots_, hops_);
        spreadArrivals();
        stackLayers(std::ranges::max(slots_, {}, &Slot::layer).layer + 1);

        Level level{.size = {0, bottoms_.back()}};
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            level.size.width = std::max(level.size.width, lefts_[slot] + slots_[slot].width);
        }
        for (std::size_t item = 0; item < items_.size(); ++item) {
            level.corners.push_back({lefts_[item], tops_[slots_[item].layer]});
        }
        for (std::size_t link = 0; link < links_.size(); ++link) {
            level.routes.push_back(routeOf(link));
        }
        return level;
    }

private:
    void addHops(const LevelLink& link) {
        std::vector<std::size_t>& bends = trunks_[{link.from, link.fromX}];
        const auto hopFrom = [&](std::size_t passed, std::size_t to, double toX) {
            hops_.push_back(passed == 0 ? Hop{link.from, to, link.fromX, toX}
                                        : Hop{bends[passed - 1], to, 0, toX});
        };
        const int first = slots_[link.from].layer + 1;
        const auto needed = static_cast<std::size_t>(slots_[link.to].layer - first);
        while (bends.size() < needed) {
            hopFrom(bends.size(), slots_.size(), 0);
            slots_.push_back({first + static_cast<int>(bends.size()), 0, true, slots_[link.from].isAside});
            bends.push_back(slots_.size() - 1);
        }
        lastHops_.push_back(hops_.size());
        hopFrom(needed, link.to, link.toX.value_or(slots_[link.to].width / 2));
    }

    double startOf(const Hop& hop) const { return lefts_[hop.upper] + hop.upperX; }
    double endOf(const Hop& hop) const { return lefts_[hop.lower] + hop.lowerX; }

    /// The straightest edge into a box keeps the middle, and the others arrive beside it without crossing.
    void spreadArrivals() {
        std::vector<std::vector<Hop*>> arrivals(items_.size());
        for (std::size_t link = 0; link < links_.size(); ++link) {
            if (!links_[link].toX) {
                arrivals[links_[link].to].push_back(&hops_[lastHops_[link]]);
            }
        }
        for (std::vector<Hop*>& hops : arrivals) {
            if (hops.size() < 2) {
                continue;
            }
            std::ranges::stable_sort(hops, {}, [this](const Hop* hop) { return startOf(*hop); });
            const auto swing = [this](const Hop* hop) { return std::abs(startOf(*hop) - endOf(*hop)); };
            const std::ptrdiff_t middle = std::ranges::min_element(hops, {}, swing) - hops.begin();
            const auto widerSide = static_cast<double>(std::max(middle, std::ssize(hops) - 1 - middle));
            const double step =
                std::min(kBetweenArrivals, 0.4 * slots_[hops.front()->lower].width / widerSide);
            for (std::ptrdiff_t place = 0; place < std::ssize(hops); ++place) {
                hops[place]->lowerX += static_cast<double>(place - middle) * step;
            }
        }
    }

    void stackLayers(int count) {
        std::vector<double> heights(count);
        std::vector<double> gaps(count, kLeastGap);
        for (const Hop& hop : hops_) {
            const int layer = slots_[hop.upper].layer;
            const double wanted = std::round(kLeastGap + kGapPerSwing * std::abs(startOf(hop) - endOf(hop)));
            gaps[layer] = std::max(gaps[layer], std::min(wanted, kGreatestGap));
        }
        for (std::size_t item = 0; item < items_.size(); ++item) {
            double& height = heights[slots_[item].layer];
            height =
                std::max(height, items_[item].size.height + (items_[item].hasLabelBelow ? kLabelHeight : 0));
        }
        for (int layer = 0; layer < count; ++layer) {
            tops_.push_back(layer == 0 ? 0 : bottoms_.back() + gaps[layer - 1]);
            bottoms_.push_back(tops_.back() + heights[layer]);
        }
    }

    std::vector<Point> routeOf(std::size_t id) const {
        const LevelLink& link = links_[id];
        const int first = slots_[link.from].layer;
        const double x = lefts_[link.from] + link.fromX;
        std::vector<Point> route{{x, tops_[first] + items_[link.from].size.height}, {x, bottoms_[first]}};
        const std::vector<std::size_t>& bends = trunks_.at({link.from, link.fromX});
        for (int layer = first + 1; layer < slots_[link.to].layer; ++layer) {
            const double bend = lefts_[bends[layer - first - 1]];
            route.push_back({bend, tops_[layer]});
            route.push_back({bend, bottoms_[layer]});
        }
        route.push_back({endOf(hops_[lastHops_[id]]), tops_[slots_[link.to].layer]});
        return route;
    }

    std::span<const LevelItem> items_;
    std::span<const LevelLink> links_;
    /// The items, and then the bends.
    std::vector<Slot> slots_;
    std::vector<Hop> hops_;
    /// By link.
    std::vector<std::size_t> lastHops_;
    /// By the point where links leave: their bend in each layer below.
    std::map<std::pair<std::size_t, double>, std::vector<std::size_t>> trunks_;
    std::vector<double> lefts_;
    std::vector<double> tops_;
    std::vector<double> bottoms_;
};

}  // namespace

Level layOutLevel(std::span<const LevelItem> items, std::span<const LevelLink> links) {
    return items.empty() ? Level() : LevelPlanner(items, links).plan();
}

}  // namespace etscope
