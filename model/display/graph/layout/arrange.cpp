#include "model/display/graph/layout/arrange.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "model/base/text/escape.h"
#include "model/display/graph/layout/level.h"
#include "model/display/graph/layout/text_width.h"

namespace etscope {
namespace {

constexpr double kModulePadding = 14;
constexpr double kLeastBoxWidth = 84;
constexpr double kBeforeCost = 14;
constexpr double kBoldness = 1.14;

double titleWidthOf(const Box& box) {
    return textWidth(box.title, kTitleFontSize * kBoldness);
}

double costWidthOf(const Box& box) {
    return box.cost.empty() ? 0 : textWidth(box.cost, kTitleFontSize) + kBeforeCost;
}

Size closedSizeOf(const Box& box) {
    double width = std::max(titleWidthOf(box) + costWidthOf(box), textWidth(box.subtitle, kSmallFontSize));
    for (const std::string& note : box.notes) {
        width = std::max(width, textWidth(note, kSmallFontSize));
    }
    const auto lines = static_cast<double>(box.notes.size() + (box.subtitle.empty() ? 0 : 1));
    return {std::max(2 * std::ceil(width / 2 + kTextInset), kLeastBoxWidth),
            kTitleHeight + lines * kLineHeight + (box.kind == BoxKind::Closed ? kBarHeight : 0)};
}

/// The part of a wire within one open box. An end that is absent lies on that box's border.
struct WireLeg {
    /// The box where the wire starts.
    BoxId source;
    std::optional<BoxId> from;
    std::optional<BoxId> to;

    auto operator<=>(const WireLeg&) const = default;
};

struct OpenBoxLayout {
    /// With their routes, which count from the box's corner.
    std::map<WireLeg, std::vector<Point>> legs;
    /// The x at which the wires of a source cross its top or its bottom.
    std::map<BoxId, double> ports;
};

class BoxArranger {
public:
    BoxArranger(GraphPicture& picture, const BoxTree& tree)
        : picture_(picture), boxes_(picture.boxes), tree_(tree), layouts_(boxes_.size()) {}

    void arrange(const Progress& progress) {
        for (const BoxEdge& edge : tree_.edges()) {
            for (const auto& [box, leg] : legsOf(edge)) {
                layouts_[box].legs.try_emplace(leg);
            }
        }
        for (int place = static_cast<int>(boxes_.size()); place-- > 0;) {
            progress.stopIfCancelled();
            Box& box = boxes_[BoxId(place)];
            const Size size = box.kind == BoxKind::Open ? layOutInside(BoxId(place)) : closedSizeOf(box);
            box.rect = {0, 0, size.width, size.height};
        }
        for (Box& box : boxes_) {
            box.rect.left += boxes_[box.parent].rect.left;
            box.rect.top += boxes_[box.parent].rect.top;
        }
        addWires();
    }

private:
    /// From the source's end, each with the box that it lies in.
    std::vector<std::pair<BoxId, WireLeg>> legsOf(const BoxEdge& edge) const {
        const BoxId common = tree_.commonBox(edge.from, edge.to);
        std::vector<std::pair<BoxId, WireLeg>> legs;
        BoxId from = edge.from;
        for (; boxes_[from].parent != common; from = boxes_[from].parent) {
            legs.emplace_back(boxes_[from].parent, WireLeg{edge.from, from, std::nullopt});
        }
        const std::ptrdiff_t outward = std::ssize(legs);
        BoxId to = edge.to;
        for (; boxes_[to].parent != common; to = boxes_[to].parent) {
            legs.emplace_back(boxes_[to].parent, WireLeg{edge.from, std::nullopt, to});
        }
        legs.emplace_back(common, WireLeg{edge.from, from, to});
        std::reverse(legs.begin() + outward, legs.end());
        return legs;
    }

    /// The items of one level: its entries, its boxes, and its exits.
    struct Items {
        std::vector<LevelItem> all;
        std::map<BoxId, std::size_t> ofBox;
        std::map<BoxId, std::size_t> ofPort;
    };

    Items itemsIn(BoxId id) const {
        Items items;
        const auto addPorts = [&](std::optional<BoxId> WireLeg::*end, LevelItem::Role role) {
            for (const auto& [leg, route] : layouts_[id].legs) {
                if (!(leg.*end) && items.ofPort.try_emplace(leg.source, items.all.size()).second) {
                    items.all.push_back({role});
                }
            }
        };
        addPorts(&WireLeg::from, LevelItem::Role::Entry);
        for (BoxId child = id.next(); child < boxes_[id].end; child = boxes_[child].end) {
            const Box& box = boxes_[child];
            items.ofBox[child] = items.all.size();
            items.all.push_back(
                {box.kind == BoxKind::Terminal ? LevelItem::Role::Source : LevelItem::Role::Box,
                 {box.rect.width, box.rect.height},
                 box.kind != BoxKind::Open});
        }
        addPorts(&WireLeg::to, LevelItem::Role::Exit);
        return items;
    }

    std::optional<double> portOf(BoxId box, BoxId source) const {
        return boxes_[box].kind == BoxKind::Open ? std::optional(layouts_[box].ports.at(source))
                                                 : std::nullopt;
    }

    Size layOutInside(BoxId id) {
        OpenBoxLayout& layout = layouts_[id];
        const Items items = itemsIn(id);
        std::vector<LevelLink> links;
        for (const auto& [leg, route] : layout.legs) {
            links.push_back(
                {leg.from ? items.ofBox.at(*leg.from) : items.ofPort.at(leg.source),
                 leg.to ? items.ofBox.at(*leg.to) : items.ofPort.at(leg.source),
                 leg.from ? portOf(*leg.from, leg.source).value_or(boxes_[*leg.from].rect.width / 2) : 0,
                 leg.to ? portOf(*leg.to, leg.source) : 0.0});
        }
        Level level = layOutLevel(items.all, links);
        const Rect frame = frameAround(boxes_[id], items, level);
        for (const auto& [child, item] : items.ofBox) {
            const Point corner = level.corners[item] + frame.corner();
            boxes_[child].rect.left = corner.x;
            boxes_[child].rect.top = corner.y;
        }
        for (const auto& [source, item] : items.ofPort) {
            layout.ports[source] = level.corners[item].x + frame.left;
        }
        auto laidOut = level.routes.begin();
        for (auto& [leg, route] : layout.legs) {
            route = std::move(*laidOut++);
            for (Point& point : route) {
                point = point + frame.corner();
            }
        }
        return {frame.width, frame.height};
    }

    /// The size of an open box, and as its corner where the level starts. Its title lies to the left of the
    /// wires that come in, and its cost to their right.
    static Rect frameAround(const Box& box, const Items& items, const Level& level) {
        const double title = titleWidthOf(box) + textWidth(box.subtitle, kSmallFontSize) + 3 * kTextInset;
        const double cost = costWidthOf(box) + kTextInset;
        double left = kModulePadding;
        double right = level.size.width + kModulePadding;
        for (std::size_t item = 0; item < items.all.size() && items.all[item].role == LevelItem::Role::Entry;
             ++item) {
            left = std::max(left, title - level.corners[item].x);
            right = std::max(right, level.corners[item].x + cost);
        }
        const double top = box.title.empty() ? kModulePadding : kTitleHeight;
        const bool hasExits = !items.all.empty() && items.all.back().role == LevelItem::Role::Exit;
        return {left, top, std::max(left + right, title + cost),
                top + level.size.height + (hasExits ? 0 : kModulePadding / 2)};
    }

    Wire wireOf(const BoxEdge& edge) const {
        Wire wire{.from = edge.from, .to = edge.to, .kind = edge.kind, .backend = std::string(edge.backend)};
        std::vector<Point>& points = wire.points;
        for (const auto& [box, leg] : legsOf(edge)) {
            for (const Point& local : layouts_[box].legs.at(leg)) {
                const Point point = local + boxes_[box].rect.corner();
                const auto isBelow = [&](std::size_t back) {
                    return std::abs(points[points.size() - back].x - point.x) < 0.01;
                };
                if (points.size() > 1 && isBelow(1) && isBelow(2)) {
                    points.pop_back();
                }
                points.push_back(point);
            }
        }
        const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
        wire.bounds = {left.x, points.front().y, right.x - left.x, points.back().y - points.front().y};
        return wire;
    }

    void addWires() {
        IdVector<BoxId, std::vector<Wire>> within(boxes_.size());
        std::optional<BoxId> labelled;
        for (auto edge = tree_.edges().begin(); edge != tree_.edges().end(); ++edge) {
            Wire& wire = within[tree_.commonBox(edge->from, edge->to)].emplace_back(wireOf(*edge));
            if (edge->tensor.empty() || std::exchange(labelled, edge->from) == edge->from) {
                continue;
            }
            bool hasOthers = false;
            for (auto other = edge; other != tree_.edges().end() && other->from == edge->from; ++other) {
                hasOthers = hasOthers || other->hasOtherTensors ||
                            (!other->tensor.empty() && other->tensor != edge->tensor);
            }
            wire.label = printable(edge->tensor) + (hasOthers ? ", …" : "");
        }
        for (const BoxId id : boxes_.ids()) {
            boxes_[id].firstWire = picture_.wires.size();
            std::ranges::move(within[id], std::back_inserter(picture_.wires));
            boxes_[id].endWire = picture_.wires.size();
        }
    }

    GraphPicture& picture_;
    IdVector<BoxId, Box>& boxes_;
    const BoxTree& tree_;
    IdVector<BoxId, OpenBoxLayout> layouts_;
};

}  // namespace

void arrange(GraphPicture& picture, const BoxTree& tree, const Progress& progress) {
    BoxArranger(picture, tree).arrange(progress);
}

}  // namespace etscope
