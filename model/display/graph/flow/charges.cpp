#include "model/display/graph/flow/charges.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "model/queries/graph/untimed_nodes.h"
#include "model/queries/time/run_parts.h"
#include "model/records/operators/operator_family.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

using Vertices = std::vector<VertexId>;

/// Keeps those that pass, unless none does.
bool narrowVertices(Vertices& vertices, const auto& passes) {
    const bool any = std::ranges::any_of(vertices, passes);
    std::erase_if(vertices, [&](VertexId id) { return any && !passes(id); });
    return any;
}

std::string_view shapeIn(std::string_view tensors) {
    return tensors.substr(0, tensors.find_first_of(" \n"));
}

class ChargeFinder {
public:
    ChargeFinder(const Profile& profile, const Workload& workload, const Flow& flow)
        : catalog_(profile.catalog()),
          workload_(workload),
          flow_(flow),
          itemised_(callsWithTimedOperators(catalog_, workload)) {
        for (const VertexId id : flow.vertices.ids()) {
            const FlowVertex& vertex = flow.vertices[id];
            if (vertex.placement.instruction) {
                byInstruction_[*vertex.placement.instruction].push_back(id);
            }
            if (vertex.handle) {
                byHandle_.emplace_back(*vertex.handle, id);
            }
        }
        std::ranges::sort(byHandle_);
    }

    Charges find(const Progress& progress) {
        Charges charges;
        charges.all.reserve(workload_.operators.size());
        std::map<Vertices, std::vector<std::size_t>> rivals;
        for (const OperatorTimes& times : workload_.operators) {
            progress.stopIfCancelled();
            const OperatorInfo& op = catalog_.operators[times.op];
            if (!op.instruction) {
                continue;
            }
            Charge& charge = charges.all.emplace_back(Charge{times.op, times.mean});
            if (op.kind == OperatorKind::Kernel) {
                charge.vertices = ofKernel(op);
            } else if (op.kind == OperatorKind::Delegate || op.handles.empty()) {
                chargeWholeCall(op, charge);
            } else if (findInCall(op, charge.vertices) && charge.vertices.size() > 1) {
                rivals[charge.vertices].push_back(charges.all.size() - 1);
            }
        }
        // As many rows as nodes of one handle, kind and shape: they ran in the graph's order.
        for (const auto& [vertices, rows] : rivals) {
            for (std::size_t turn = 0; rows.size() == vertices.size() && turn < rows.size(); ++turn) {
                charges.all[rows[turn]].vertices = {vertices[turn]};
            }
        }
        noteOwnRows(charges);
        return charges;
    }

private:
    Vertices withHandles(const OperatorInfo& op, std::optional<InstructionId> instruction) const {
        Vertices found;
        for (const DebugHandle handle : op.handles) {
            for (auto entry = std::ranges::lower_bound(byHandle_, std::pair(handle, VertexId(0)));
                 entry != byHandle_.end() && entry->first == handle; ++entry) {
                if (flow_.vertices[entry->second].placement.instruction == instruction) {
                    found.push_back(entry->second);
                }
            }
        }
        std::ranges::sort(found);
        return found;
    }

    Vertices ofKernel(const OperatorInfo& op) const {
        if (const auto own = byInstruction_.find(*op.instruction); own != byInstruction_.end()) {
            return own->second;
        }
        Vertices found = withHandles(op, std::nullopt);
        std::erase_if(found, [&](VertexId id) {
            const FlowVertex& vertex = flow_.vertices[id];
            return vertex.placement.place == NodePlace::Removed || !kernelImplements(op.op, vertex.name);
        });
        return found;
    }

    void chargeWholeCall(const OperatorInfo& op, Charge& charge) {
        const auto call = byInstruction_.find(*op.instruction);
        // As in the report on modules, what has no handle belongs to no module.
        if (call == byInstruction_.end() || (op.inserted && flow_.isFromRecord)) {
            return;
        }
        charge.holdsTheirTime =
            op.kind == OperatorKind::Delegate ? !itemised_.contains(op.instruction) : isUnplaced(op);
        if (op.kind == OperatorKind::Delegate ||
            (charge.holdsTheirTime && doubted_.insert(*op.instruction).second)) {
            charge.vertices = call->second;
            narrowVertices(charge.vertices,
                           [this](VertexId id) { return !isQuantizeOp(flow_.vertices[id].name); });
        } else {
            // Its ends find the same box, and a call may have thousands of such rows.
            charge.vertices = {call->second.front(), call->second.back()};
            charge.holdsTheirTime = false;
        }
    }

    /// True if they all have the row's own handle and operator.
    bool findInCall(const OperatorInfo& op, Vertices& found) {
        found = withHandles(op, op.instruction);
        if (found.size() > 1 && !op.op.starts_with("Convert")) {
            narrowVertices(found, [this](VertexId id) { return !isQuantizeOp(flow_.vertices[id].name); });
        }
        if (found.size() < 2 || op.handles.size() > 1) {
            return false;
        }
        const std::string& family = familyOf(op.op);
        if (!narrowVertices(found,
                            [&](VertexId id) { return familyOf(flow_.vertices[id].name) == family; })) {
            return false;
        }
        narrowVertices(
            found, [&](VertexId id) { return shapeIn(flow_.vertices[id].result) == shapeIn(op.outputs); });
        return true;
    }

    const std::string& familyOf(std::string_view op) {
        const auto [entry, isNew] = families_.try_emplace(op);
        return isNew ? entry->second = operatorFamily(op) : entry->second;
    }

    void noteOwnRows(Charges& charges) const {
        charges.rowOf = IdVector<VertexId, std::optional<OperatorId>>(flow_.vertices.size());
        for (const auto& [key, instruction] : catalog_.instructions) {
            const auto own =
                key.first == workload_.method ? byInstruction_.find(key.second) : byInstruction_.end();
            if (own != byInstruction_.end() && own->second.size() == 1 &&
                catalog_.operators[instruction.op].kind == OperatorKind::Kernel) {
                charges.rowOf[own->second.front()] = instruction.op;
            }
        }
        for (const Charge& charge : charges.all) {
            if (charge.vertices.size() == 1 && charge.holdsTheirTime) {
                charges.rowOf[charge.vertices.front()] = charge.op;
            }
        }
    }

    const Catalog& catalog_;
    const Workload& workload_;
    const Flow& flow_;
    std::set<std::optional<InstructionId>> itemised_;
    /// The calls that are known to have a row which nothing ties to a node.
    std::set<InstructionId> doubted_;
    std::unordered_map<InstructionId, Vertices> byInstruction_;
    std::vector<std::pair<DebugHandle, VertexId>> byHandle_;
    std::map<std::string_view, std::string> families_;
};

}  // namespace

Charges chargesOf(const Profile& profile, const Workload& workload, const Flow& flow,
                  const Progress& progress) {
    return ChargeFinder(profile, workload, flow).find(progress);
}

}  // namespace etscope
