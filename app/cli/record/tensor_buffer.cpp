#include "app/cli/record/tensor_buffer.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/records/tensors/tensor_reader.h"

namespace etscope {
namespace {

constexpr std::int64_t kLoggedAlignment = 64;

double loggedBytesOfRun(const ProgramMethod& method) {
    double bytes = 0;
    const auto add = [&](ProgramTensorId id) {
        const ProgramTensor& tensor = method.tensors[id];
        if (tensor.type.dtype == "float16" || tensor.type.dtype == "bfloat16") {
            throw Error(
                fmt::format("{} computes in {}, and ExecuTorch writes a corrupt ETDump when it logs that "
                            "type; leave out --tensors, or export in float32",
                            method.name, tensor.type.dtype));
        }
        bytes += static_cast<double>(tensor.bytes) + kLoggedAlignment;
    };
    for (const Instruction& instruction : method.instructions) {
        std::ranges::for_each(instruction.outputs, add);
        if (instruction.kind == InstructionKind::Delegate) {
            std::ranges::for_each(instruction.inputs, add);
        }
    }
    for (const MethodValue& output : method.outputs) {
        if (output.tensor) {
            add(*output.tensor);
        }
    }
    return bytes;
}

}  // namespace

std::int64_t bufferBytesFor(const std::vector<PlannedSeries>& plan) {
    double bytes = 1 << 16;
    for (const PlannedSeries& series : plan) {
        bytes += loggedBytesOfRun(*series.method) *
                 static_cast<double>(series.description.warmUps + series.description.runs);
    }
    return static_cast<std::int64_t>(std::min(bytes, 1e18));
}

std::int64_t usedBufferBytes(const Dump& dump) {
    std::int64_t used = kLoggedAlignment;
    for (const LoggedValue& value : dump.logged.values) {
        if (value.offset) {
            used = std::max(used, *value.offset + spannedBytes(value.tensor).value_or(0));
        }
    }
    return used;
}

}  // namespace etscope
