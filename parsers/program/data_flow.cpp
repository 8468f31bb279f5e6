#include "parsers/program/data_flow.h"

#include <iterator>
#include <map>
#include <utility>

namespace etscope {
namespace {

class DefinitionTracker {
public:
    explicit DefinitionTracker(ProgramMethod& method) : method_(method), uses_(method.tensors.size()) {}

    void trace() {
        survey();
        for (const MethodValue& input : method_.inputs) {
            if (input.tensor) {
                write(*input.tensor);
            }
        }
        for (Instruction& instruction : method_.instructions) {
            if (instruction.kind == InstructionKind::Delegate) {
                splitArguments(instruction);
            }
            for (const ProgramTensorId id : instruction.inputs) {
                read(id);
            }
            for (const ProgramTensorId id : instruction.outputs) {
                write(id);
            }
            ++now_;
        }
        for (const MethodValue& output : method_.outputs) {
            if (output.tensor) {
                read(*output.tensor);
            }
        }
    }

private:
    struct Use {
        std::size_t last = 0;
        /// A kernel copies into it, as happens to state at the end of a run.
        bool copiedInto = false;
        bool defined = false;
        bool read = false;
    };
    using Place = std::pair<int, std::int64_t>;

    void survey() {
        std::size_t position = 0;
        for (const Instruction& instruction : method_.instructions) {
            for (const ProgramTensorId id : instruction.inputs) {
                uses_[id].last = position;
            }
            for (const ProgramTensorId id : instruction.outputs) {
                uses_[id].copiedInto = uses_[id].copiedInto || instruction.op.starts_with("aten::copy");
            }
            ++position;
        }
        for (const MethodValue& output : method_.outputs) {
            if (output.tensor) {
                uses_[*output.tensor].last = position;
            }
        }
    }

    /// The tensor that was last written over all of this one's bytes.
    std::optional<ProgramTensorId> occupant(const ProgramTensor& tensor) const {
        const auto after = occupants_.upper_bound({tensor.arena, tensor.offset});
        if (tensor.arena == 0 || after == occupants_.begin()) {
            return std::nullopt;
        }
        const ProgramTensorId id = std::prev(after)->second;
        const ProgramTensor& other = method_.tensors[id];
        const bool covers =
            other.arena == tensor.arena && other.offset + other.bytes >= tensor.offset + tensor.bytes;
        return covers ? std::optional(id) : std::nullopt;
    }

    bool isInput(ProgramTensorId id) const {
        const ProgramTensor& tensor = method_.tensors[id];
        if (uses_[id].defined || uses_[id].copiedInto || tensor.state || tensor.item ||
            tensor.storage == TensorStorage::External) {
            return true;
        }
        // A static view has no instruction. An output could not take the place of a tensor that is still
        // needed, or that nothing has read.
        const std::optional<ProgramTensorId> base = occupant(tensor);
        return base && method_.tensors[*base].bytes == tensor.bytes &&
               (!uses_[*base].read || uses_[*base].last >= now_);
    }

    void splitArguments(Instruction& call) const {
        std::vector<ProgramTensorId>& arguments = call.inputs;
        if (arguments.empty() || uses_[arguments.back()].defined) {
            return;
        }
        // The exporter numbers a call's outputs consecutively.
        auto first = std::prev(arguments.end());
        while (first != arguments.begin() && std::prev(first)->value() + 1 == first->value() &&
               !isInput(*std::prev(first))) {
            --first;
        }
        call.outputs.assign(first, arguments.end());
        arguments.erase(first, arguments.end());
    }

    void read(ProgramTensorId id) {
        ProgramTensor& tensor = method_.tensors[id];
        if (!uses_[id].defined && tensor.arena != 0) {
            tensor.viewOf = occupant(tensor);
            if (!tensor.viewOf) {
                tensor.state = true;
                write(id);
            }
        }
        uses_[id].defined = true;
        uses_[tensor.viewOf.value_or(id)].read = true;
    }

    void write(ProgramTensorId id) {
        uses_[id].defined = true;
        const ProgramTensor& tensor = method_.tensors[id];
        if (tensor.arena != 0 && tensor.bytes > 0 && !tensor.viewOf) {
            const Place place{tensor.arena, tensor.offset};
            occupants_.erase(occupants_.lower_bound(place),
                             occupants_.lower_bound({tensor.arena, tensor.offset + tensor.bytes}));
            occupants_.emplace(place, id);
        }
    }

    ProgramMethod& method_;
    IdVector<ProgramTensorId, Use> uses_;
    std::map<Place, ProgramTensorId> occupants_;
    std::size_t now_ = 0;
};

}  // namespace

void traceDataFlow(ProgramMethod& method) {
    DefinitionTracker(method).trace();
}

}  // namespace etscope
