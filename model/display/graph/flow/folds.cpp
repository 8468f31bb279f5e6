#include "model/display/graph/flow/folds.h"

#include <algorithm>
#include <unordered_map>

#include "model/queries/graph/node_fates.h"
#include "model/records/operators/fusion.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// What a name says, worked out once for all the vertices that have it.
struct FoldTraits {
    bool quantises = false;
    bool isQuantisation = false;
    bool isIdle = false;
    bool isFusable = false;
    bool isPadding = false;
};

class FoldFinder {
public:
    FoldFinder(const Flow& flow, const Charges& charges)
        : flow_(flow), charges_(charges), folds_(flow.vertices.size()), users_(flow.vertices.size()) {
        for (const VertexId id : flow.vertices.ids()) {
            for (const FlowInput& input : flow.inputsOf(id)) {
                Users& users = users_[input.source];
                users = {users.first.value_or(id), users.first && (users.several || users.first != id)};
            }
        }
    }

    IdVector<VertexId, Fold> find() {
        for (const VertexId id : flow_.vertices.ids()) {
            if (mayBeFused(id) && traitsOf(id).isFusable) {
                fuse(id, absorberBefore(id));
            } else if (traitsOf(id).quantises) {
                fold(id, soleSource(id));
            }
        }
        for (int place = static_cast<int>(flow_.vertices.size()); place-- > 0;) {
            const VertexId id(place);
            if (mayBeFused(id) && traitsOf(id).isPadding && !users_[id].several) {
                fuse(id, users_[id].first);
            } else {
                fold(id, users_[id].first);
            }
        }
        for (const VertexId id : flow_.vertices.ids()) {
            for (const FlowInput& input : flow_.inputsOf(id)) {
                fold(id, input.source);
            }
            if (flow_.vertices[id].placement.place == NodePlace::Removed && isHelper(id)) {
                folds_[id].kind = FoldKind::Helper;
            }
        }
        return std::move(folds_);
    }

private:
    struct Users {
        std::optional<VertexId> first;
        bool several = false;
    };

    const FoldTraits& traitsOf(VertexId id) {
        const FlowVertex& vertex = flow_.vertices[id];
        const std::string_view op = vertex.kind == VertexKind::Operator ? vertex.name : "";
        const auto [entry, isNew] = traits_.try_emplace(op);
        if (isNew && !op.empty()) {
            entry->second = {isQuantizeOp(op) && nodeStem(op).starts_with("quantize_"),
                             isQuantizeOp(op) && needsNoWork(op), isDispensable(op) || needsNoWork(op),
                             isFusableOp(op), isPaddingOp(op)};
        }
        return entry->second;
    }

    bool isHelper(VertexId id) {
        const FlowVertex& vertex = flow_.vertices[id];
        return vertex.kind == VertexKind::Weight || traitsOf(id).isQuantisation ||
               (vertex.placement.place == NodePlace::Removed && traitsOf(id).isIdle);
    }

    /// A blob lists what the library has yet to fuse, and its events may lack the handle that would tell.
    bool mayBeFused(VertexId id) const {
        return flow_.isFromRecord && flow_.vertices[id].placement.place == NodePlace::Delegate &&
               !charges_.rowOf[id];
    }

    /// The one operator that feeds it, leaving aside weights.
    std::optional<VertexId> soleSource(VertexId id) {
        std::optional<VertexId> sole;
        for (const FlowInput& input : flow_.inputsOf(id)) {
            if (flow_.vertices[input.source].kind != VertexKind::Weight &&
                std::exchange(sole, input.source)) {
                return std::nullopt;
            }
        }
        return sole;
    }

    std::optional<VertexId> absorberBefore(VertexId id) {
        std::optional<VertexId> before = soleSource(id);
        while (before && !users_[*before].several && traitsOf(*before).isQuantisation) {
            before = soleSource(*before);
        }
        return before && !users_[*before].several ? std::optional(folds_[*before].host.value_or(*before))
                                                  : std::nullopt;
    }

    void fuse(VertexId id, std::optional<VertexId> host) {
        if (host && folds_[*host].kind == FoldKind::None &&
            flow_.vertices[*host].placement.instruction == flow_.vertices[id].placement.instruction &&
            canAbsorb(flow_.vertices[*host].name, flow_.vertices[id].name)) {
            folds_[id] = {FoldKind::Fused, host};
        }
    }

    void fold(VertexId id, std::optional<VertexId> neighbour) {
        if (!neighbour || folds_[id].kind != FoldKind::None || !isHelper(id)) {
            return;
        }
        const VertexId host = folds_[*neighbour].host.value_or(*neighbour);
        const NodePlacement& own = flow_.vertices[id].placement;
        const NodePlacement& other = flow_.vertices[host].placement;
        const bool together = own.place == NodePlace::Delegate
                                  ? own.instruction == other.instruction
                                  : own.place != NodePlace::Cpu || other.place == own.place;
        if (together && flow_.vertices[host].kind == VertexKind::Operator && !isHelper(host)) {
            folds_[id] = {FoldKind::Helper, host};
        }
    }

    const Flow& flow_;
    const Charges& charges_;
    IdVector<VertexId, Fold> folds_;
    IdVector<VertexId, Users> users_;
    std::unordered_map<std::string_view, FoldTraits> traits_;
};

}  // namespace

IdVector<VertexId, Fold> foldsOf(const Flow& flow, const Charges& charges) {
    return FoldFinder(flow, charges).find();
}

}  // namespace etscope
