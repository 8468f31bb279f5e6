// What a .pte or .bpte holds.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/id.h"
#include "model/records/compile_spec.h"
#include "model/records/stack_frame.h"
#include "model/records/tensors/raw_tensor.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

using ProgramTensorId = Id<struct ProgramTensorTag>;

enum class TensorStorage {
    /// In one of the method's arenas.
    Planned,
    /// In the program's file.
    Constant,
    /// In a .ptd file, under the tensor's name.
    External,
    /// The caller provides it at run time.
    Supplied,
};

struct ProgramTensor {
    /// A program marks a whole tensor as dynamic, so each of its extents above 1 is then a bound.
    TensorType type;
    DimOrder dimOrder;
    TensorStorage storage = TensorStorage::Supplied;
    /// 0 when its size has no bound.
    std::int64_t bytes = 0;
    /// `layers.0.wq.weight`. Few tensors have one.
    std::string name;
    /// Planned: its place. Arenas are numbered from 1.
    int arena = 0;
    std::int64_t offset = 0;
    /// Planned: it is read before it is written, so it lasts from run to run.
    bool state = false;
    /// Planned: the tensor whose bytes it shows in another shape. Inferred from their places.
    std::optional<ProgramTensorId> viewOf;
    /// Constant, or state with an initial value: its position in Program::items.
    std::optional<std::size_t> item;
};

/// One of a method's inputs or outputs.
struct MethodValue {
    /// `tensor`, `int`, `bool`, `float`, `str`, `list` or `none`.
    std::string kind;
    std::optional<ProgramTensorId> tensor;
    /// The stored value of anything but a tensor.
    std::string text;
};

/// Planned memory that a delegate needs during one call, and that is no value of the method.
struct ScratchBuffer {
    int arena = 0;
    std::int64_t offset = 0;
    std::int64_t bytes = 0;
};

enum class InstructionKind { Kernel, Delegate, Move, Jump, Free };

struct Instruction {
    InstructionKind kind = InstructionKind::Kernel;
    /// Kernel: `aten::convolution.out`.
    std::string op;
    /// Delegate: the backend's id, and its blob within the program's bytes.
    std::string backend;
    Bytes blob;
    /// Delegate: the named data that its blob is the first to fetch, as positions in Program::items.
    std::vector<std::size_t> namedData;
    /// Tensor arguments, with lists flattened and the repeated return value left out.
    std::vector<ProgramTensorId> inputs;
    std::vector<ProgramTensorId> outputs;
    /// Jump: where it goes when its condition is false.
    InstructionId destination;
    /// Only in a program exported with `emit_stacktrace`.
    StackTrace stackTrace;
    /// Delegate: the options that it was built with, and its scratch memory.
    std::vector<CompileSpec> compileSpecs;
    std::vector<ScratchBuffer> scratch;
};

struct ProgramMethod {
    std::string name;
    /// It has no inputs and no instructions, and returns fixed values: `get_max_seq_len`.
    bool constant = false;
    IdVector<InstructionId, Instruction> instructions;
    IdVector<ProgramTensorId, ProgramTensor> tensors;
    std::vector<MethodValue> inputs;
    std::vector<MethodValue> outputs;
    /// Indexed by arena. Entry 0 is always 0.
    std::vector<std::int64_t> arenaBytes;
    /// The arenas that are not in the host's memory, each with its device: `cuda:0`.
    std::map<int, std::string> arenaDevices;
};

/// Data that the file carries. Several items may share their bytes.
struct StoredItem {
    enum class Kind { Constant, InitialState, DelegateBlob, NamedData, TestData };

    Kind kind = Kind::Constant;
    /// A blob's backend, or the key of named data.
    std::string name;
    Bytes bytes;
};

struct Program {
    std::vector<ProgramMethod> methods;
    /// The whole file, the .pte within it (all of it, but for a .bpte), and that one's FlatBuffer part.
    Bytes file;
    Bytes pte;
    Bytes structure;
    std::vector<StoredItem> items;
    /// Each key of named data, with its position in `items`. Several keys may name one item.
    std::map<std::string, std::size_t, std::less<>> namedData;
    /// From a .bpte.
    References references;
    /// The inputs of the same test cases.
    References testInputs;
};

}  // namespace etscope
