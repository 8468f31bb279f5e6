#include "model/display/graph/boxes/reveal.h"

#include <algorithm>
#include <set>

namespace etscope {
namespace {

constexpr int kNeighbourhoodReach = 2;
constexpr std::size_t kLargestNeighbourhood = 400;

/// Visits each group around the span, outermost first. Gives the span as it lies in the first layer of each
/// repeat that is drawn once.
VertexSpan descendTo(VertexSpan span, const GroupTree& nesting, const std::set<GroupId>& unrolled,
                     const auto& visit) {
    for (std::optional<GroupId> id = nesting.root; id;) {
        const VertexGroup& group = nesting.groups[*id];
        if (group.kind == GroupKind::Repeat && !unrolled.contains(*id)) {
            const int period = group.span.size() / group.turns;
            const int shift = (span.first.value() - group.span.first.value()) / period * period;
            span = {VertexId(span.first.value() - shift), VertexId(span.end.value() - shift)};
            id = group.firstTurn;
            continue;
        }
        const auto item = std::ranges::upper_bound(group.items, span.first, {},
                                                   [](const GroupItem& child) { return child.span.end; });
        if (item == group.items.end() || !item->span.holds(span)) {
            break;
        }
        visit(*id);
        id = item->group;
    }
    return span;
}

}  // namespace

void openAround(VertexSpan span, const GroupTree& nesting, OpenedGroups& opened) {
    descendTo(span, nesting, opened.unrolled, [&](GroupId group) { opened.open.insert(group); });
}

std::optional<VertexId> nextMatch(std::span<const VertexId> matches, const MatchStep& step,
                                  const GroupTree& nesting, const OpenedGroups& opened) {
    std::set<VertexId> shown;
    for (const VertexId id : matches) {
        shown.insert(descendTo({id, id.next()}, nesting, opened.unrolled, [](GroupId /*unused*/) {}).first);
    }
    if (shown.empty()) {
        return std::nullopt;
    }
    if (step.forward) {
        const auto next = step.from ? shown.upper_bound(*step.from) : shown.end();
        return next == shown.end() ? *shown.begin() : *next;
    }
    const auto after = step.from ? shown.lower_bound(*step.from) : shown.begin();
    return after == shown.begin() ? *shown.rbegin() : *std::prev(after);
}

std::vector<VertexId> neighbourhoodOf(std::span<const VertexSpan> spans, const DrawnFlow& drawn) {
    std::set<VertexId> chosen;
    for (const VertexSpan& span : spans) {
        for (VertexId id = span.first; id < span.end && chosen.size() < kLargestNeighbourhood / 2;
             id = id.next()) {
            if (drawn.has(id)) {
                chosen.insert(id);
            }
        }
    }
    std::set<VertexId> above = chosen;
    std::set<VertexId> below = chosen;
    for (int reach = 0; reach < kNeighbourhoodReach; ++reach) {
        std::set<VertexId> producers;
        std::set<VertexId> consumers;
        for (const DrawnEdge& edge : drawn.edges) {
            if (above.contains(edge.target) && above.size() + producers.size() < kLargestNeighbourhood) {
                producers.insert(edge.source);
            }
            if (below.contains(edge.source) && below.size() + consumers.size() < kLargestNeighbourhood) {
                consumers.insert(edge.target);
            }
        }
        above.merge(producers);
        below.merge(consumers);
    }
    above.merge(below);
    return {above.begin(), above.end()};
}

}  // namespace etscope
