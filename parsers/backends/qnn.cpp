// Qualcomm QNN: events carry a measurement in place of their end time. An operator's event is named after its
// node in the graph that the partitioner saw, which the backend's later passes add to but do not rename.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "model/records/operators/operator_names.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/common/partition_index.h"
#include "parsers/backends/qnn_options.h"

namespace etscope {
namespace {

constexpr std::array<std::pair<std::string_view, CounterUnit>, 4> kQnnUnits{{
    {" (cycles)", CounterUnit::Cycles},
    {" (us)", CounterUnit::Microseconds},
    {" (bytes)", CounterUnit::Bytes},
    {" (count)", CounterUnit::Count},
}};

/// An event's id, taken apart.
struct QnnEventId {
    std::string_view name;
    std::optional<CounterUnit> unit;
    /// It has an operator's number, as in `conv:OpId_7` and `Input OpId_2`.
    bool numbered = false;
};

QnnEventId splitQnnId(std::string_view id) {
    QnnEventId parts;
    for (const auto& [suffix, unit] : kQnnUnits) {
        if (id.ends_with(suffix)) {
            id.remove_suffix(suffix.size());
            parts.unit = unit;
        }
    }
    const std::size_t mark = std::min(id.find(":OpId_"), id.find(" OpId_"));
    parts.name = id.substr(0, mark);
    parts.numbered = mark != id.npos;
    return parts;
}

/// The runtime adds no unit to an operator's id, nor to any before release 1.3. An operator's value is
/// cycles or microseconds, and the vendor's wording names cycles.
CounterUnit qnnUnitByWording(std::string_view id, bool perOperator) {
    if (mentions(id, "cycles")) {
        return CounterUnit::Cycles;
    }
    const bool isTime = !id.starts_with("Num") && (mentions(id, " time") || id.starts_with("Time"));
    return perOperator || isTime ? CounterUnit::Microseconds : CounterUnit::Count;
}

/// The backend's passes add and remove such nodes, so they say nothing about which graph ran.
bool qnnMayAddOrDrop(std::string_view name) {
    return name == "Input" || name == "Output" || mentions(name, "quantize") || mentions(name, "permute") ||
           mentions(name, "_to_copy") || mentions(name, "_to_dim_order_copy");
}

/// Finds the handles of one call's operators by their names.
class QnnNodeFinder {
public:
    explicit QnnNodeFinder(const Partition& partition) : index_(partition) {
        for (const NodeId id : partition.nodes) {
            if (const Node& node = partition.graph->nodes[id]; node.handle && !node.name.empty()) {
                byName_.emplace(node.name, &node);
            }
        }
        if (partition.recorded != nullptr) {
            for (const auto& [tensor, handles] : partition.recorded->delegateMap) {
                mapped_.emplace(nodeNameInTensorId(tensor), &handles);
            }
        }
    }

    const std::map<std::string_view, const Node*>& nodes() const { return byName_; }

    /// A node that is built as several operators gives them its name and a suffix. A suffix that is a
    /// number makes the name another node's.
    const Node* nodeNamed(std::string_view name) const {
        for (std::size_t end = name.size(); end != 0 && end != name.npos; end = name.rfind('_', end - 1)) {
            const bool numberFollows = end + 1 < name.size() && name[end + 1] >= '0' && name[end + 1] <= '9';
            if (const auto found = byName_.find(name.substr(0, end));
                found != byName_.end() && !numberFollows) {
                return found->second;
            }
        }
        return nullptr;
    }

    /// The map also lists other calls' tensors, and its handles may be those of a graph that the record
    /// lacks.
    std::vector<DebugHandle> mappedHandles(std::string_view name) const {
        std::vector<DebugHandle> handles;
        const auto isNamesake = [&](const Node* node) { return mentions(name, bareOpName(node->op)); };
        if (const auto found = mapped_.find(name); found != mapped_.end()) {
            for (const DebugHandle handle : *found->second) {
                if (std::ranges::any_of(index_.nodesWith(handle), isNamesake)) {
                    addHandle(handles, handle);
                }
            }
        }
        return handles;
    }

private:
    PartitionIndex index_;
    std::map<std::string_view, const Node*> byName_;
    std::map<std::string_view, const std::vector<DebugHandle>*> mapped_;
};

/// How the names of a call's operators and of its nodes pair up, without those that may be added or dropped.
struct QnnNameTally {
    std::int64_t names = 0;
    std::int64_t lone = 0;
};

QnnNameTally tallyQnnNames(const QnnNodeFinder& finder, std::span<const InnerLabel> labels) {
    QnnNameTally tally;
    std::set<const Node*> reported;
    for (const InnerLabel& label : labels) {
        if (label.perOperator && !qnnMayAddOrDrop(label.op)) {
            const Node* node = finder.nodeNamed(label.op);
            reported.insert(node);
            ++tally.names;
            tally.lone += node == nullptr ? 1 : 0;
        }
    }
    if (tally.names == 0 || finder.nodes().empty()) {
        return {};
    }
    for (const auto& [name, node] : finder.nodes()) {
        if (!qnnMayAddOrDrop(name)) {
            ++tally.names;
            tally.lone += reported.contains(node) ? 0 : 1;
        }
    }
    return tally;
}

InnerLabel qnnCounterLabel(const QnnNodeFinder& finder, std::string_view id) {
    const QnnEventId parts = splitQnnId(id);
    // Only the HTP numbers its operators.
    const bool perOperator =
        parts.numbered || parts.name.starts_with("aten_") || finder.nodeNamed(parts.name) != nullptr;
    return {.role = InnerRole::Counter,
            .placement = Placement::None,
            .op = std::string(perOperator ? parts.name : id),
            .counterUnit = parts.unit.value_or(qnnUnitByWording(id, perOperator)),
            .perOperator = perOperator};
}

class QnnBackend final : public Backend {
public:
    std::string_view id() const override { return "QnnBackend"; }
    std::string describe(const CompileSpec& spec) const override { return describeQnnSpec(spec); }
    bool recognises(const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        const QnnEventId parts = splitQnnId(id);
        return parts.numbered || parts.unit || mentions(id, "(execute) time") || mentions(id, "HVX threads");
    }
    std::string_view caveat() const override {
        return "QNN reports cycles and other counters, not time on the host. They show which operators of a "
               "call cost most, but are not included in any total of time.";
    }

    Alignment align(const Partition& partition, std::span<const InnerEvent> events) const override {
        const QnnNodeFinder finder(partition);
        Alignment alignment;
        for (const InnerEvent& event : events) {
            alignment.labels.push_back(hasDelegateId(event)
                                           ? qnnCounterLabel(finder, event.key->delegateId)
                                           : phaseLabel(event.key->name, PhaseKind::Enclosing));
        }
        const QnnNameTally tally = tallyQnnNames(finder, alignment.labels);
        alignment.cost = tally.lone;
        // Passes rename nodes, so a graph from before them is a guide only if all names pair up.
        const bool sawPasses =
            partition.graph != nullptr && partition.graph->stage == GraphStage::AfterTransform;
        if (sawPasses) {
            // The vendor's library fuses and splits operators, so half of the names may be lone, not a
            // quarter.
            alignment.compared = 2 * tally.names;
            alignment.unpaired = tally.lone;
        }
        for (InnerLabel& label : alignment.labels) {
            if (label.perOperator) {
                const Node* node = sawPasses || tally.lone == 0 ? finder.nodeNamed(label.op) : nullptr;
                label.handles = node != nullptr ? std::vector{*node->handle} : finder.mappedHandles(label.op);
            }
        }
        return alignment;
    }
};

}  // namespace

std::unique_ptr<const Backend> makeQnnBackend() {
    return std::make_unique<QnnBackend>();
}

}  // namespace etscope
