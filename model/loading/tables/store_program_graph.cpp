#include "model/loading/tables/store_program_graph.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/loading/tables/control_regions.h"
#include "model/store/rows.h"
#include "model/store/tables/program_graph_rows.h"

namespace etscope {
namespace {

/// More than real programs have. They keep a damaged one from making rows without end.
constexpr std::size_t kMostWriters = 16;
constexpr std::size_t kDeepestRegion = 16;

/// The nodes whose result a tensor may hold. After a branch there is one for each side.
using TensorWriters = std::vector<NodeId>;

class ProgramGraphWriter {
public:
    ProgramGraphWriter(const ExportedMethod& method, MethodId id, const BackendSet& backends)
        : exported_(method),
          method_(*method.program()),
          id_(id),
          backends_(backends),
          regions_(controlRegions(method_)),
          writers_(method_.tensors.size()),
          usesSoFar_(method_.tensors.size()) {}

    void write(Database& database) {
        for (std::size_t position = 0; position < method_.inputs.size(); ++position) {
            if (const std::optional<ProgramTensorId> tensor = method_.inputs[position].tensor) {
                writers_[*tensor] = {addNode({.kind = ProgramNodeKind::Input,
                                              .name = fmt::format("input {}", position),
                                              .result = textOf(*tensor)})};
            }
        }
        for (const InstructionId id : method_.instructions.ids()) {
            enterRegions(id);
            addInstruction(id, method_.instructions[id]);
        }
        scope_.clear();
        for (std::size_t position = 0; position < method_.outputs.size(); ++position) {
            if (const std::optional<ProgramTensorId> tensor = method_.outputs[position].tensor) {
                addReader({.kind = ProgramNodeKind::Output,
                           .name = fmt::format("output {}", position),
                           .result = textOf(*tensor)},
                          {*tensor});
            }
        }
        insertAll(database, nodes_);
        insertAll(database, edges_);
    }

private:
    std::string textOf(ProgramTensorId id) const { return formatTensor(method_.tensors[id].type); }

    void enterRegions(InstructionId id) {
        std::erase_if(open_, [id](const ControlRegion* region) { return region->last < id; });
        for (; nextRegion_ < regions_.size() && regions_[nextRegion_].first == id; ++nextRegion_) {
            if (open_.size() < kDeepestRegion) {
                open_.push_back(&regions_[nextRegion_]);
                sideChosenBy_ =
                    regions_[nextRegion_].chosenBy ? regions_[nextRegion_].chosenBy : sideChosenBy_;
            }
        }
        scope_.clear();
        for (const ControlRegion* region : open_) {
            scope_.append(scope_.empty() ? "" : "/").append(region->title);
        }
    }

    void addInstruction(InstructionId id, const Instruction& instruction) {
        ProgramNodeRow row{.instruction = id,
                           .result = instruction.outputs.empty() ? "" : textOf(instruction.outputs[0])};
        if (instruction.kind == InstructionKind::Move && !instruction.inputs.empty()) {
            const TensorWriters moved = writersOf(instruction.inputs.front());
            for (const ProgramTensorId output : instruction.outputs) {
                noteWritten(output, moved);
            }
        } else if (instruction.kind == InstructionKind::Jump && !instruction.inputs.empty()) {
            row.kind = ProgramNodeKind::Branch;
            row.name = "if";
            branches_[id] = addReader(std::move(row), instruction.inputs);
        } else if (instruction.kind == InstructionKind::Kernel ||
                   (instruction.kind == InstructionKind::Delegate && !addBlob(id, instruction))) {
            const bool isKernel = instruction.kind == InstructionKind::Kernel;
            row.kind = isKernel ? ProgramNodeKind::Kernel : ProgramNodeKind::DelegateCall;
            row.name = isKernel ? instruction.op : "delegate call";
            const NodeId node = addReader(std::move(row), instruction.inputs);
            for (const ProgramTensorId output : instruction.outputs) {
                noteWritten(output, {node});
            }
        }
    }

    /// False if the blob cannot be read, or its arguments cannot be paired with the call's.
    bool addBlob(InstructionId id, const Instruction& call) {
        const std::optional<BlobGraph> blob =
            backends_.serving(call.backend).graphOf(exported_.partition(id));
        if (!blob || blob->nodes.empty() || blob->inputs.size() != call.inputs.size() ||
            blob->outputs.size() != call.outputs.size()) {
            return false;
        }
        IdVector<BlobTensorId, TensorWriters> writers(blob->tensors.size());
        for (std::size_t input = 0; input < call.inputs.size(); ++input) {
            writers[blob->inputs[input]] = writersOf(call.inputs[input]);
        }
        scope_ +=
            fmt::format("{}{} call #{}", scope_.empty() ? "" : "/", backendTitle(call.backend), id.value());
        for (const BlobNode& node : blob->nodes) {
            for (const BlobTensorId input : node.inputs) {
                if (const std::optional<std::int64_t> bytes = blob->tensors[input].constantBytes) {
                    writers[input] = {addNode({.kind = ProgramNodeKind::Weight,
                                               .result = formatTensor(blob->tensors[input].type),
                                               .bytes = writers[input].empty() ? *bytes : 0})};
                }
            }
            const NodeId added = addStep({.kind = ProgramNodeKind::InDelegate,
                                          .instruction = id,
                                          .handle = node.handle,
                                          .name = std::string(node.op),
                                          .result = formatTensor(blob->tensors[node.output].type)});
            for (const BlobTensorId input : node.inputs) {
                connect(writers[input], added, formatTensor(blob->tensors[input].type));
            }
            writers[node.output] = {added};
        }
        for (std::size_t output = 0; output < call.outputs.size(); ++output) {
            noteWritten(call.outputs[output], writers[blob->outputs[output]]);
        }
        return true;
    }

    /// Adds a node for a weight, or for state that nothing has written in this run.
    TensorWriters writersOf(ProgramTensorId id) {
        const ProgramTensorId base = writers_[id].empty() ? method_.tensors[id].viewOf.value_or(id) : id;
        const ProgramTensor& tensor = method_.tensors[base];
        const bool isWeight =
            tensor.storage == TensorStorage::Constant || tensor.storage == TensorStorage::External;
        if (!writers_[base].empty() || (!isWeight && !tensor.state)) {
            return writers_[base];
        }
        const bool isFirstUse = usesSoFar_[base]++ == 0;
        return {addNode({.kind = isWeight ? ProgramNodeKind::Weight : ProgramNodeKind::State,
                         .name = tensor.name,
                         .result = textOf(base),
                         .bytes = isWeight && isFirstUse ? tensor.bytes : 0})};
    }

    void noteWritten(ProgramTensorId id, const TensorWriters& by) {
        TensorWriters& writers = writers_[id];
        // A write within a branch or a loop may not happen, so the earlier ones still count.
        if (open_.empty() || writers.size() + by.size() > kMostWriters) {
            writers.clear();
        }
        writers.insert(writers.end(), by.begin(), by.end());
    }

    NodeId addReader(ProgramNodeRow row, const std::vector<ProgramTensorId>& inputs) {
        std::vector<TensorWriters> sources;
        sources.reserve(inputs.size());
        for (const ProgramTensorId input : inputs) {
            sources.push_back(writersOf(input));
        }
        const NodeId node = addStep(std::move(row));
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            connect(sources[input], node, textOf(inputs[input]));
        }
        return node;
    }

    /// The first step on each side of a branch hangs on that branch.
    NodeId addStep(ProgramNodeRow row) {
        const NodeId node = addNode(std::move(row));
        const std::optional<InstructionId> jump = std::exchange(sideChosenBy_, std::nullopt);
        if (const auto branch = jump ? branches_.find(*jump) : branches_.end(); branch != branches_.end()) {
            connect({branch->second}, node, "");
        }
        return node;
    }

    NodeId addNode(ProgramNodeRow row) {
        row.method = id_;
        row.id = NodeId(nodes_.size());
        row.scope = scope_;
        return nodes_.emplace_back(std::move(row)).id;
    }

    void connect(const TensorWriters& producers, NodeId consumer, const std::string& tensor) {
        for (const NodeId producer : producers) {
            edges_.push_back({id_, consumer, producer, tensor});
        }
    }

    const ExportedMethod& exported_;
    const ProgramMethod& method_;
    MethodId id_;
    const BackendSet& backends_;
    std::vector<ControlRegion> regions_;
    std::size_t nextRegion_ = 0;
    std::vector<const ControlRegion*> open_;
    std::string scope_;
    std::optional<InstructionId> sideChosenBy_;
    std::map<InstructionId, NodeId> branches_;
    IdVector<ProgramTensorId, TensorWriters> writers_;
    IdVector<ProgramTensorId, std::int64_t> usesSoFar_;
    std::vector<ProgramNodeRow> nodes_;
    std::vector<ProgramEdgeRow> edges_;
};

}  // namespace

void storeProgramGraph(Database& database, const ExportedMethod& method, MethodId id,
                       const BackendSet& backends) {
    if (method.program() != nullptr && method.graph().nodes.empty()) {
        ProgramGraphWriter(method, id, backends).write(database);
    }
}

}  // namespace etscope
