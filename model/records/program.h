// What a .pte or .bpte holds.
#pragma once

#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/id.h"
#include "model/records/stack_frame.h"
#include "model/records/tensor_type.h"

namespace etscope {

using ProgramTensorId = Id<struct ProgramTensorTag>;

struct ProgramTensor {
    /// A program marks a whole tensor as dynamic, so each of its extents above 1 is then a bound.
    TensorType type;
};

enum class InstructionKind { Kernel, Delegate, Move, Jump, Free };

struct Instruction {
    InstructionKind kind = InstructionKind::Kernel;
    /// Kernel: `aten::convolution.out`.
    std::string op;
    /// Delegate: the backend's id, and its blob within the program's bytes.
    std::string backend;
    Bytes blob;
    /// Tensor arguments, with lists flattened and the repeated return value left out.
    std::vector<ProgramTensorId> inputs;
    std::vector<ProgramTensorId> outputs;
    /// Jump: where it goes when its condition is false.
    InstructionId destination;
    /// Only in a program exported with `emit_stacktrace`.
    StackTrace stackTrace;
};

struct ProgramMethod {
    std::string name;
    /// It has no inputs and no instructions, and returns fixed values: `get_max_seq_len`.
    bool constant = false;
    IdVector<InstructionId, Instruction> instructions;
    IdVector<ProgramTensorId, ProgramTensor> tensors;
};

struct Program {
    std::vector<ProgramMethod> methods;
};

}  // namespace etscope
