#include "model/display/graph/boxes/box_costs.h"

namespace etscope {
namespace {

template <typename Key>
void addCosts(std::map<Key, CostOfNodes>& sums, const Key& key, const CostOfNodes& more) {
    CostOfNodes& sum = sums.try_emplace(key, CostOfNodes{.example = more.example}).first->second;
    sum.nodes += more.nodes;
    sum.ticks += more.ticks;
    sum.example = std::min(sum.example, more.example);
}

void addTime(BoxCost& cost, FractionalTicks time) {
    cost.time = {cost.time.value_or(FractionalTicks()).count + time.count};
}

std::string_view cpuKindOf(const MethodFlow& method, const BoxTree& tree, VertexId id) {
    const FlowVertex& vertex = method.flow.vertices[id];
    const BoxPlan& box = tree.boxes()[tree.boxOf(id)];
    const Scope& scope = method.flow.scopes[vertex.scope];
    const bool liesWithin =
        !box.vertex && !method.flow.scopes[method.nesting.groups[*box.group].scope].isDecomposition;
    return scope.isDecomposition && liesWithin ? scope.clusterTitle : vertex.name;
}

void addVertexCost(BoxCost& cost, const FlowVertex& vertex, VertexId id, std::string_view kind,
                   bool isHelper) {
    addTo(cost.macs, vertex.macs);
    addTo(cost.weightBytes, vertex.weightBytes);
    if (vertex.kind != VertexKind::Operator || isHelper) {
        return;
    }
    const NodePlacement& placement = vertex.placement;
    ++cost.nodes;
    cost.placeIsInferred = cost.placeIsInferred || placement.inferred;
    addCosts(cost.byPlace, {placement.place, placement.backend}, {1, 0, id});
    if (placement.place == NodePlace::Cpu) {
        addCosts(cost.onCpu, kind, {1, 0, id});
    } else if (placement.place == NodePlace::Delegate && placement.instruction) {
        cost.calls.insert(cost.calls.end(), *placement.instruction);
    }
}

void addChildCost(BoxCost& cost, const BoxCost& child) {
    cost.nodes += child.nodes;
    if (child.time) {
        addTime(cost, *child.time);
    }
    cost.timeIsInferred = cost.timeIsInferred || child.timeIsInferred;
    cost.timeIsEstimated = cost.timeIsEstimated || child.timeIsEstimated;
    addTo(cost.macs, child.macs);
    addTo(cost.weightBytes, child.weightBytes);
    for (const auto& [place, part] : child.byPlace) {
        addCosts(cost.byPlace, place, part);
    }
    for (const auto& [op, part] : child.onCpu) {
        addCosts(cost.onCpu, op, part);
    }
    cost.calls.insert(child.calls.begin(), child.calls.end());
}

void addChargeCost(BoxCost& cost, const MethodFlow& method, const BoxTree& tree, const Charge& charge,
                   const OperatorInfo& op) {
    addTime(cost, charge.mean);
    cost.timeIsEstimated = cost.timeIsEstimated || op.estimated;
    cost.timeIsInferred = cost.timeIsInferred || op.attribution == Attribution::Inferred ||
                          (op.kind == OperatorKind::DelegateOp && op.attribution == Attribution::None);
    if (charge.vertices.empty()) {
        return;
    }
    const VertexId first = charge.vertices.front();
    const FlowVertex& vertex = method.flow.vertices[first];
    const bool isKernel = op.kind == OperatorKind::Kernel;
    const CostOfNodes time{0, charge.mean.count, first};
    addCosts(cost.byPlace, {isKernel ? NodePlace::Cpu : NodePlace::Delegate, vertex.placement.backend}, time);
    if (const std::string_view kind = cpuKindOf(method, tree, first); isKernel && cost.onCpu.contains(kind)) {
        addCosts(cost.onCpu, kind, time);
    }
}

}  // namespace

std::optional<double> BoxCost::in(CostMeasure measure) const {
    if (measure == CostMeasure::Time) {
        return time ? std::optional(time->count) : std::nullopt;
    }
    const std::optional<Tally>& tally = measure == CostMeasure::Work ? macs : weightBytes;
    return tally && tally->known() ? std::optional(static_cast<double>(tally->count)) : std::nullopt;
}

BoxId boxOfCharge(const BoxTree& tree, const Charge& charge) {
    return charge.vertices.empty() ? kRootBox
                                   : tree.boxAround(charge.vertices.front(), charge.vertices.back());
}

IdVector<BoxId, BoxCost> costsOfBoxes(const Catalog& catalog, const MethodFlow& method,
                                      const DrawnFlow& drawn, const BoxTree& tree) {
    IdVector<BoxId, BoxCost> costs(tree.boxes().size());
    for (const VertexId id : method.flow.vertices.ids()) {
        addVertexCost(costs[tree.boxOf(id)], method.flow.vertices[id], id, cpuKindOf(method, tree, id),
                      method.folds[id].kind == FoldKind::Helper && !drawn.has(id));
    }
    for (const Charge& charge : method.charges.all) {
        const BoxId charged = boxOfCharge(tree, charge);
        addChargeCost(costs[charged], method, tree, charge, catalog.operators[charge.op]);
        for (const VertexId id : charge.vertices) {
            const bool hides =
                charge.holdsTheirTime && !method.charges.rowOf[id] && method.folds[id].kind == FoldKind::None;
            for (BoxId box = tree.boxOf(id); hides && box > charged; box = tree.boxes()[box].parent) {
                costs[box].timeIsPartial = true;
            }
        }
    }
    for (int box = static_cast<int>(costs.size()) - 1; box > 0; --box) {
        addChildCost(costs[tree.boxes()[BoxId(box)].parent], costs[BoxId(box)]);
    }
    return costs;
}

}  // namespace etscope
