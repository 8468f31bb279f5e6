#include "model/display/graph/boxes/box_titles.h"

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/records/operators/fusion.h"

namespace etscope {
namespace {

std::string_view pathOfGroup(const MethodFlow& method, GroupId group) {
    return method.flow.scopes[method.nesting.groups[group].scope].name;
}

/// `*` for a whole list that has a name, and otherwise `1–11`.
std::string turnsTitle(const MethodFlow& method, const VertexGroup& repeat) {
    const std::string_view first = leafName(pathOfGroup(method, repeat.firstTurn));
    const std::string_view last = leafName(pathOfGroup(method, repeat.lastTurn));
    const bool listHasName = pathOfGroup(method, repeat.firstTurn) != first || foldRepeats(first) != "*";
    return repeat.isWholeList && listHasName
               ? foldRepeats(first)
               : fmt::format("{}–{}", first, last.substr(last.find_last_not_of("0123456789") + 1));
}

}  // namespace

std::string_view vertexTitle(const FlowVertex& vertex) {
    if (vertex.kind == VertexKind::Weight) {
        return vertex.name.empty() ? "constant" : leafName(vertex.name);
    }
    if (vertex.kind != VertexKind::Operator) {
        return vertex.name;
    }
    const std::string_view title =
        isBatchNormOp(vertex.name) ? "batch_norm" : shortOperatorTitle(vertex.name);
    return title.substr(title.starts_with('_') ? 1 : 0);
}

std::string groupTitle(const MethodFlow& method, const BoxTree& tree, BoxId id) {
    const BoxPlan& box = tree.boxes()[id];
    if (!box.group) {
        return {};
    }
    const VertexGroup& group = method.nesting.groups[*box.group];
    if (group.kind == GroupKind::Stretch) {
        return box.vertex ? "" : fmt::format("Part {}", group.part);
    }
    const std::string_view path =
        pathOfGroup(method, group.kind == GroupKind::Repeat ? group.firstTurn : *box.group);
    if (!method.flow.isFromRecord) {
        return std::string(path);
    }
    const std::string_view outerPath = pathOfGroup(method, *tree.boxes()[box.parent].group);
    if (path == outerPath) {
        return std::string(method.flow.scopes[group.scope].clusterTitle);
    }
    std::string title = moduleTitleBelow(outerPath, path);
    const std::size_t leftOut = path.size() - title.size();
    std::int64_t turns = 1;
    const auto fold = [&](const VertexGroup& repeat) {
        const std::string_view turn = pathOfGroup(method, repeat.firstTurn);
        const std::size_t length = leafName(turn).size();
        if (turn.size() - length >= leftOut && turn.size() <= path.size()) {
            title.replace(turn.size() - length - leftOut, length, turnsTitle(method, repeat));
        }
        turns *= repeat.turns;
    };
    // From the right, so that the places further left stay.
    if (group.kind == GroupKind::Repeat) {
        fold(group);
    }
    for (auto roll = box.rolls.rbegin(); roll != box.rolls.rend() && roll->second == id; ++roll) {
        fold(method.nesting.groups[roll->first]);
    }
    return turns > 1 ? fmt::format("{} × {}", title, formatCount(turns)) : title;
}

int turnsOf(const MethodFlow& method, const BoxPlan& box) {
    int turns = 1;
    for (const auto& [repeat, owner] : box.rolls) {
        turns *= method.nesting.groups[repeat].turns;
    }
    return turns;
}

}  // namespace etscope
