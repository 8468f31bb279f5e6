#include "model/display/graph/boxes/box_tree.h"

#include <algorithm>
#include <map>

namespace etscope {
namespace {

int periodOf(const VertexGroup& repeat) {
    return repeat.span.size() / repeat.turns;
}

WireKind wireKindBetween(const NodePlacement& from, const NodePlacement& to) {
    const auto runs = [](const NodePlacement& at) {
        return at.place == NodePlace::Cpu || at.place == NodePlace::Delegate;
    };
    if (!runs(from) || !runs(to) || (from.place == NodePlace::Cpu && to.place == NodePlace::Cpu)) {
        return WireKind::Plain;
    }
    return from.instruction == to.instruction ? WireKind::WithinPartition : WireKind::AcrossBorder;
}

}  // namespace

BoxTree::BoxTree(const MethodFlow& method, const BoxChoices& choices)
    : method_(&method), boxOf_(method.flow.vertices.size()) {
    addBox({method.nesting.groups[method.nesting.root].span, method.nesting.root}, kRootBox, choices);
    for (const VertexId id : boxOf_.ids()) {
        if (const std::optional<VertexId> host = method.folds[id].host; host && !choices.drawn.has(id)) {
            boxOf_[id] = boxOf_[*host];
        }
    }
    addEdges(choices.drawn);
}

void BoxTree::addBox(GroupItem item, BoxId parent, const BoxChoices& choices) {
    const BoxId id = boxes_.nextId();
    BoxPlan box{.parent = parent, .span = item.span};
    if (id != kRootBox) {
        box.rolls = boxes_[parent].rolls;
    }
    const std::size_t outerRolls = box.rolls.size();
    std::vector<GroupItem> inside{item};
    while (inside.size() == 1 && inside.front().group && (id != kRootBox || !box.group)) {
        box.group = inside.front().group;
        const VertexGroup& group = method_->nesting.groups[*box.group];
        if (group.kind == GroupKind::Repeat && !choices.opened.unrolled.contains(*box.group) &&
            choices.only.empty()) {
            box.rolls.emplace_back(*box.group, id);
            inside = {{method_->nesting.groups[group.firstTurn].span, group.firstTurn}};
            continue;
        }
        inside.clear();
        std::ranges::copy_if(group.items, std::back_inserter(inside),
                             [&](const GroupItem& child) { return choices.drawn.countIn(child.span) > 0; });
    }
    if (inside.size() == 1 && id != kRootBox) {
        box.vertex = inside.front().span.first;
    } else {
        box.isOpen = id == kRootBox || !choices.only.empty() || choices.opened.open.contains(*box.group);
    }
    std::fill_n(boxOf_.begin() + item.span.first.value(), item.span.size(), id);
    boxes_.add(box);
    for (const GroupItem& child : inside) {
        const auto shown = std::ranges::lower_bound(choices.only, child.span.first);
        if (box.isOpen &&
            (choices.only.empty() || (shown != choices.only.end() && *shown < child.span.end))) {
            addBox(child, id, choices);
        }
    }
    boxes_[id].end = boxes_.nextId();
    for (std::size_t roll = box.rolls.size(); roll-- > outerRolls;) {
        const VertexGroup& repeat = method_->nesting.groups[box.rolls[roll].first];
        const int period = periodOf(repeat);
        for (int vertex = repeat.span.first.value() + period; vertex < repeat.span.end.value(); ++vertex) {
            boxOf_[VertexId(vertex)] = boxOf_[VertexId(vertex - period)];
        }
    }
}

std::optional<BoxId> BoxTree::rollBetween(VertexId first, VertexId last) const {
    int a = first.value();
    int b = last.value();
    for (const auto& [group, box] : boxes_[boxOf_[last]].rolls) {
        const VertexGroup& repeat = method_->nesting.groups[group];
        const int start = repeat.span.first.value();
        const int period = periodOf(repeat);
        if (a < start) {
            break;
        }
        if ((a - start) / period != (b - start) / period) {
            return box;
        }
        a = start + (a - start) % period;
        b = start + (b - start) % period;
    }
    return std::nullopt;
}

BoxId BoxTree::commonBox(BoxId a, BoxId b) const {
    while (b < a || b >= boxes_[a].end) {
        a = boxes_[a].parent;
    }
    return a;
}

BoxId BoxTree::boxAround(VertexId first, VertexId last) const {
    return commonBox(boxOf_[first],
                     first == last ? boxOf_[last] : rollBetween(first, last).value_or(boxOf_[last]));
}

void BoxTree::addEdges(const DrawnFlow& drawn) {
    std::map<std::pair<BoxId, BoxId>, BoxEdge> merged;
    for (const DrawnEdge& edge : drawn.edges) {
        const BoxId from = boxOf_[edge.source];
        const BoxId to = boxOf_[edge.target];
        if (from >= to || boxes_[from].isOpen || boxes_[to].isOpen || rollBetween(edge.source, edge.target)) {
            continue;
        }
        const NodePlacement& source = method_->flow.vertices[edge.source].placement;
        const WireKind kind = wireKindBetween(source, method_->flow.vertices[edge.target].placement);
        BoxEdge& joined =
            merged.try_emplace({from, to}, BoxEdge{from, to, edge.tensor, false, kind, source.backend})
                .first->second;
        joined.hasOtherTensors = joined.hasOtherTensors || joined.tensor != edge.tensor;
        joined.kind = std::max(joined.kind, kind);
        joined.backend = source.backend.empty() ? joined.backend : source.backend;
    }
    for (const auto& [ends, edge] : merged) {
        edges_.push_back(edge);
    }
}

}  // namespace etscope
