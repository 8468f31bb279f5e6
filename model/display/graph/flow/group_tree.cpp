#include "model/display/graph/flow/group_tree.h"

#include <algorithm>
#include <map>

#include "model/base/module_path.h"

namespace etscope {
namespace {

constexpr std::ptrdiff_t kMostChildren = 240;
constexpr std::ptrdiff_t kChildrenOfStretch = 100;

class GroupTreeBuilder {
public:
    GroupTreeBuilder(const Flow& flow, const IdVector<VertexId, Fold>& folds) : flow_(flow), folds_(folds) {}

    GroupTree build(const Progress& progress) {
        open_.push_back({.scope = kRootScope});
        for (const VertexId id : flow_.vertices.ids()) {
            progress.stopIfCancelled();
            enter(flow_.vertices[id].scope, id);
            open_.back().items.push_back({{id, id.next()}});
        }
        enter(kRootScope, flow_.vertices.nextId());
        nesting_.root = close(flow_.vertices.nextId());
        return std::move(nesting_);
    }

private:
    /// Closes and opens groups until `scope` is the innermost.
    void enter(ScopeId scope, VertexId at) {
        const auto depth = static_cast<std::size_t>(flow_.scopes[scope].depth);
        if (depth >= open_.size() || open_[depth].scope != scope) {
            enter(flow_.scopes[scope].parent, at);
            open_.push_back({.scope = scope, .span = {at, at}});
        }
        while (open_.size() > depth + 1) {
            const GroupId closed = close(at);
            open_.back().items.push_back(itemOf(closed));
        }
    }

    GroupItem itemOf(GroupId id) const { return {nesting_.groups[id].span, id}; }

    GroupId close(VertexId end) {
        VertexGroup group = std::move(open_.back());
        open_.pop_back();
        group.span.end = end;
        if (group.items.size() > 1) {
            gatherRepeats(group);
        }
        return add(std::move(group));
    }

    bool isDrawn(const GroupItem& item) const {
        return item.group || folds_[item.span.first].kind == FoldKind::None;
    }

    GroupId add(VertexGroup group) {
        const auto drawn = [this](const GroupItem& item) { return isDrawn(item); };
        while (std::ranges::count_if(group.items, drawn) > kMostChildren) {
            std::vector<GroupItem> stretches;
            for (auto first = group.items.begin(); first != group.items.end();) {
                auto end = first;
                for (std::ptrdiff_t taken = 0; end != group.items.end() && taken < kChildrenOfStretch;
                     ++end) {
                    taken += isDrawn(*end) ? 1 : 0;
                }
                stretches.push_back(
                    itemOf(nesting_.groups.add(groupOf(GroupKind::Stretch, group.scope, {first, end}))));
                nesting_.groups[*stretches.back().group].part = static_cast<int>(stretches.size());
                first = end;
            }
            group.items = std::move(stretches);
        }
        return nesting_.groups.add(std::move(group));
    }

    static VertexGroup groupOf(GroupKind kind, ScopeId scope, std::span<const GroupItem> items) {
        VertexGroup group{kind, scope, {items.front().span.first, items.back().span.end}};
        group.items.assign(items.begin(), items.end());
        return group;
    }

    /// `layer_*` for a module `layer_3`. Empty for anything without such a number.
    std::string listOf(const GroupItem& item) const {
        const Scope* scope = item.group ? &flow_.scopes[nesting_.groups[*item.group].scope] : nullptr;
        if (scope == nullptr || !scope->module) {
            return {};
        }
        const std::string folded = foldRepeats(leafName(scope->name));
        return folded == leafName(scope->name) ? "" : folded;
    }

    void gatherRepeats(VertexGroup& group) {
        std::vector<std::string> lists;
        std::map<std::string, int> lengths;
        for (const GroupItem& item : group.items) {
            ++lengths[lists.emplace_back(listOf(item))];
        }
        std::vector<GroupItem> gathered;
        for (std::size_t first = 0, end = 1; first < lists.size(); first = end++) {
            while (end < lists.size() && !lists[first].empty() && lists[end] == lists[first] &&
                   areAlike(group.items[first], group.items[end])) {
                ++end;
            }
            if (end - first == 1) {
                gathered.push_back(group.items[first]);
                continue;
            }
            VertexGroup repeat =
                groupOf(GroupKind::Repeat, group.scope, std::span(group.items).subspan(first, end - first));
            repeat.firstTurn = *repeat.items.front().group;
            repeat.lastTurn = *repeat.items.back().group;
            repeat.turns = static_cast<int>(end - first);
            repeat.isWholeList = repeat.turns == lengths[lists[first]];
            gathered.push_back(itemOf(add(std::move(repeat))));
        }
        group.items = std::move(gathered);
    }

    bool areAlike(const GroupItem& a, const GroupItem& b) const {
        if (a.span.size() != b.span.size()) {
            return false;
        }
        const auto below = [this](const GroupItem& item, const FlowVertex& vertex) {
            const std::string_view outer = flow_.scopes[nesting_.groups[*item.group].scope].name;
            const std::string_view path = flow_.scopes[vertex.scope].name;
            return path.substr(std::min(outer.size(), path.size()));
        };
        const auto sameSource = [&](const FlowInput& x, const FlowInput& y) {
            return std::max(x.source.value() - a.span.first.value(), -1) ==
                   std::max(y.source.value() - b.span.first.value(), -1);
        };
        for (VertexId i = a.span.first, j = b.span.first; i < a.span.end; i = i.next(), j = j.next()) {
            const FlowVertex& x = flow_.vertices[i];
            const FlowVertex& y = flow_.vertices[j];
            if (x.kind != y.kind || (x.kind != VertexKind::Weight && x.name != y.name) ||
                x.result != y.result || x.placement.place != y.placement.place ||
                x.placement.backend != y.placement.backend || folds_[i].kind != folds_[j].kind ||
                below(a, x) != below(b, y) ||
                !std::ranges::equal(flow_.inputsOf(i), flow_.inputsOf(j), sameSource)) {
                return false;
            }
        }
        return true;
    }

    const Flow& flow_;
    const IdVector<VertexId, Fold>& folds_;
    GroupTree nesting_;
    /// By depth.
    std::vector<VertexGroup> open_;
};

}  // namespace

GroupTree groupTreeOf(const Flow& flow, const IdVector<VertexId, Fold>& folds, const Progress& progress) {
    return GroupTreeBuilder(flow, folds).build(progress);
}

}  // namespace etscope
