#include "model/display/graph/boxes/box_subjects.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "model/base/module_path.h"
#include "model/base/text/escape.h"
#include "model/display/graph/boxes/box_costs.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/reports/table/subjects.h"

namespace etscope {
namespace {

Subject subjectOfVertex(const Catalog& catalog, const MethodFlow& method, VertexId id) {
    const std::string& label = method.workload->label;
    const VertexId shown =
        method.flow.vertices[id].kind == VertexKind::Weight ? method.folds[id].host.value_or(id) : id;
    const FlowVertex& vertex = method.flow.vertices[shown];
    if (const std::optional<OperatorId> row = method.charges.rowOf[shown]) {
        return subjectOf(catalog, label, *row);
    }
    if (vertex.node) {
        return {.method = label,
                .module = std::string(method.flow.scopes[vertex.scope].name),
                .node = vertex.node};
    }
    return {.method = label, .instruction = vertex.placement.instruction};
}

/// A path that names all that the box stands for, and no more. A star does so only for a whole list.
std::optional<std::string> pathOfBox(const MethodFlow& method, const BoxPlan& box) {
    const VertexGroup& group = method.nesting.groups[*box.group];
    const bool isRepeat = group.kind == GroupKind::Repeat;
    const Scope& scope =
        method.flow.scopes[isRepeat ? method.nesting.groups[group.firstTurn].scope : group.scope];
    if (!scope.module || group.kind == GroupKind::Stretch) {
        return std::nullopt;
    }
    if (box.rolls.empty() && !isRepeat) {
        return std::string(scope.name);
    }
    const std::string folded = foldRepeats(scope.name);
    const auto isWhole = [&](const std::pair<GroupId, BoxId>& roll) {
        return method.nesting.groups[roll.first].isWholeList;
    };
    const bool fits = std::ranges::all_of(box.rolls, isWhole) && (!isRepeat || group.isWholeList) &&
                      std::ranges::count(folded, '*') == std::ssize(box.rolls) + (isRepeat ? 1 : 0);
    return fits ? std::optional(folded) : std::nullopt;
}

/// Absent where only a list of operators can name it.
std::optional<Subject> subjectOfBox(const Catalog& catalog, const MethodFlow& method, const BoxPlan& box) {
    if (box.vertex && box.rolls.empty()) {
        return subjectOfVertex(catalog, method, *box.vertex);
    }
    if (std::optional<std::string> path = box.group ? pathOfBox(method, box) : std::nullopt) {
        return Subject{.method = method.workload->label, .module = std::move(path)};
    }
    if (box.group && method.nesting.groups[*box.group].kind == GroupKind::Scope) {
        if (const std::optional<InstructionId> call =
                method.flow.scopes[method.nesting.groups[*box.group].scope].call) {
            return Subject{.method = method.workload->label, .instruction = call};
        }
    }
    return std::nullopt;
}

std::vector<VertexId> verticesOfRows(const Subject& subject, const Catalog& catalog,
                                     const MethodFlow& method) {
    const auto isMeant = [&](OperatorId op) {
        return subject.op       ? op == subject.op
               : subject.opType ? catalog.operators[op].op == subject.opType
                                : std::ranges::binary_search(subject.operators, op);
    };
    std::vector<VertexId> vertices;
    for (const Charge& charge : method.charges.all) {
        // A row without handles has only the ends of its call.
        if (isMeant(charge.op) && !catalog.operators[charge.op].inserted) {
            vertices.insert(vertices.end(), charge.vertices.begin(), charge.vertices.end());
        }
    }
    for (const VertexId id : method.flow.vertices.ids()) {
        if (method.charges.rowOf[id] && isMeant(*method.charges.rowOf[id])) {
            vertices.push_back(id);
        }
    }
    return vertices;
}

/// Each as the drawn vertex that stands for it, once.
std::vector<VertexId> asDrawn(std::vector<VertexId> vertices, const MethodFlow& method,
                              const DrawnFlow& drawn) {
    for (VertexId& id : vertices) {
        id = drawn.has(id) ? id : method.folds[id].host.value_or(id);
    }
    std::erase_if(vertices, [&](VertexId id) { return !drawn.has(id); });
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    return vertices;
}

}  // namespace

void addSubjects(IdVector<BoxId, Box>& boxes, const Catalog& catalog, const MethodFlow& method,
                 const BoxTree& tree) {
    std::vector<bool> listsRows;
    for (const BoxId id : boxes.ids()) {
        const std::optional<Subject> subject = subjectOfBox(catalog, method, tree.boxes()[id]);
        boxes[id].subject = subject.value_or(Subject{.method = method.workload->label});
        listsRows.push_back(!subject);
    }
    for (const Charge& charge : method.charges.all) {
        for (BoxId id = boxOfCharge(tree, charge); id != kRootBox; id = boxes[id].parent) {
            if (listsRows[id.index()]) {
                boxes[id].subject.operators.push_back(charge.op);
            }
        }
    }
    for (const BoxId id : boxes.ids()) {
        std::ranges::sort(boxes[id].subject.operators);
        // Without rows, the first layer stands for all.
        if (BoxPlan first = tree.boxes()[id]; listsRows[id.index()] && boxes[id].subject.operators.empty()) {
            first.rolls.clear();
            boxes[id].subject = subjectOfBox(catalog, method, first).value_or(boxes[id].subject);
        }
    }
}

std::vector<VertexSpan> spansOf(const Subject& subject, const Catalog& catalog, const MethodFlow& method,
                                const DrawnFlow& drawn) {
    std::vector<VertexSpan> spans;
    const bool namesRows = subject.op || subject.opType || !subject.operators.empty();
    std::vector<VertexId> vertices =
        namesRows ? verticesOfRows(subject, catalog, method) : std::vector<VertexId>();
    if (vertices.empty() && (subject.node || subject.instruction)) {
        for (const VertexId id : method.flow.vertices.ids()) {
            const FlowVertex& vertex = method.flow.vertices[id];
            if (subject.node ? vertex.node == subject.node
                             : vertex.placement.instruction == subject.instruction) {
                vertices.push_back(id);
            }
        }
    }
    if (vertices.empty() && (subject.module || subject.moduleClass)) {
        for (const VertexGroup& group : method.nesting.groups) {
            const ScopeId scope = group.scope;
            const std::optional<ModuleId> module = method.flow.scopes[scope].module;
            if (group.kind != GroupKind::Scope || scope == kRootScope || !module ||
                !namesModule(subject, catalog.modules[*module])) {
                continue;
            }
            if (drawn.countIn(group.span) > 0) {
                spans.push_back(drawn.trimmed(group.span));
            } else {
                vertices.emplace_back(group.span.end.value() - 1);
            }
        }
    }
    for (const VertexId id : asDrawn(std::move(vertices), method, drawn)) {
        spans.push_back({id, id.next()});
    }
    return spans;
}

std::vector<VertexId> verticesPassing(const Filter& filter, const Profile& profile, const MethodFlow& method,
                                      const DrawnFlow& drawn, const Progress& progress) {
    std::istringstream stream(lowerCase(filter.text));
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const GraphNodes& nodes = graphNodes(profile, method.workload->method);
    std::vector<VertexId> passing;
    std::string text;
    for (const VertexId id : method.flow.vertices.ids()) {
        progress.stopIfCancelled();
        const FlowVertex& vertex = method.flow.vertices[id];
        const std::string_view scope = method.flow.scopes[vertex.scope].name;
        if (!runsOn(vertex.placement, filter.backend) ||
            (filter.module && !moduleContains(*filter.module, scope))) {
            continue;
        }
        const NodeRow* node = nodes.find(vertex.node);
        const std::optional<OperatorId> row = method.charges.rowOf[id];
        text.assign(vertex.name).append("\n").append(scope).append("\n").append(vertex.result);
        text.append("\n").append(placementName(vertex.placement).value_or(""));
        if (node != nullptr) {
            text.append("\n").append(node->name).append("\n").append(node->originalOp);
        }
        if (row) {
            text.append("\n").append(profile.catalog().operators[*row].op);
        }
        text = lowerCase(text);
        if (std::ranges::all_of(words,
                                [&](const std::string& word) { return text.find(word) != text.npos; })) {
            passing.push_back(id);
        }
    }
    return asDrawn(std::move(passing), method, drawn);
}

}  // namespace etscope
