#include "parsers/program/method_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "parsers/flat_access.h"
#include "parsers/program/data_flow.h"

namespace etscope {
namespace {

constexpr std::int64_t kMaxArenaBytes = std::int64_t{1} << 40;
constexpr std::size_t kMaxArenas = 1024;
constexpr std::size_t kMostSpecBytesShown = 8000;

Shape shapeOf(const std::vector<std::int64_t>& sizes, int dynamism) {
    Shape shape;
    shape.reserve(sizes.size());
    for (const std::int64_t size : sizes) {
        if (dynamism > 1) {
            shape.push_back({0, Extent::Kind::Unknown});
        } else {
            shape.push_back({size, dynamism == 1 && size > 1 ? Extent::Kind::AtMost : Extent::Kind::Exact});
        }
    }
    return shape;
}

class PlanReader {
public:
    PlanReader(const pte::Plan& plan, ProgramData& data, MemoryBudget& budget)
        : plan_(plan), data_(data), budget_(budget) {}

    ProgramMethod read() {
        budget_.spend(sizeof(ProgramMethod));
        method_.name = budget_.copy(flat::text(plan_.name()));
        readArenas();
        budget_.spend(flat::count(plan_.values()), sizeof(tensorOfValue_[0]));
        flat::forEach(plan_.values(), [&](const pte::Value* value) {
            const pte::Tensor* tensor = value->content_as_Tensor();
            tensorOfValue_.push_back(
                tensor != nullptr ? std::optional(method_.tensors.add(readTensor(*tensor))) : std::nullopt);
        });
        flat::forEach(plan_.inputs(), [&](int index) { method_.inputs.push_back(describe(index)); });
        flat::forEach(plan_.outputs(), [&](int index) { method_.outputs.push_back(describe(index)); });
        if (flat::count(plan_.chains()) > 1) {
            flat::damaged("a method has several instruction chains, which no ExecuTorch release writes");
        }
        flat::forEach(plan_.chains(), [&](const pte::Chain* chain) { readChain(*chain); });
        method_.constant = method_.inputs.empty() && method_.instructions.empty();
        traceDataFlow(method_);
        return std::move(method_);
    }

private:
    void readArenas() {
        if (flat::count(plan_.arena_sizes()) > kMaxArenas) {
            flat::damaged(fmt::format("a method is over the limit of {} arenas", kMaxArenas));
        }
        budget_.spend(flat::count(plan_.arena_sizes()), sizeof(std::int64_t));
        method_.arenaBytes = {0};
        for (std::size_t arena = 1; arena < flat::count(plan_.arena_sizes()); ++arena) {
            const std::int64_t bytes = flat::at(plan_.arena_sizes(), arena, "an arena");
            if (bytes < 0 || bytes > kMaxArenaBytes) {
                flat::damaged("an arena has an impossible size");
            }
            method_.arenaBytes.push_back(bytes);
        }
        flat::forEach(plan_.arena_devices(), [&](const pte::ArenaDevice* device) {
            budget_.spend(2, sizeof(std::string));
            if (const int kind = static_cast<std::uint8_t>(device->kind()); kind != 0) {
                method_.arenaDevices[device->arena()] = fmt::format(
                    "{}:{}", kind == 1 ? "cuda" : fmt::format("device type {}", kind), device->index());
            }
        });
    }

    ProgramTensor readTensor(const pte::Tensor& stored) {
        const std::vector<std::int64_t> sizes = flat::dimensions(stored.sizes());
        budget_.spend(2 * sizeof(ProgramTensor) + sizes.size() * sizeof(Extent));
        ProgramTensor tensor;
        tensor.type = {std::string(runtimeDtype(stored.scalar_type())), shapeOf(sizes, stored.dynamism())};
        if (const Bytes order = flat::bytesOf(stored.dim_order()); order.size() == sizes.size()) {
            tensor.dimOrder.assign(order.begin(), order.end());
        }
        if (stored.dynamism() <= 1) {
            tensor.bytes = elementCount(sizes).value_or(0) * elementBytes(tensor.type.dtype);
        }
        const pte::TensorExtra* extra = stored.extra();
        tensor.name = extra != nullptr ? budget_.copy(flat::text(extra->name())) : "";
        const bool external = extra != nullptr && extra->external() != 0;
        if (!external && stored.data_index() > 0) {
            tensor.item = data_.tensorItem(stored, tensor.bytes);
            tensor.storage = TensorStorage::Constant;
        }
        if (stored.place() != nullptr) {
            place(tensor, *stored.place());
            tensor.storage = TensorStorage::Planned;
            tensor.state = external || tensor.item.has_value();
        }
        if (external) {
            tensor.storage = TensorStorage::External;
        }
        return tensor;
    }

    void place(auto& buffer, const pte::Place& place) const {
        const std::uint64_t offset = std::uint64_t{place.offset_high()} << 32U | place.offset_low();
        if (place.arena() >= method_.arenaBytes.size() || offset > kMaxArenaBytes) {
            flat::damaged("a tensor lies outside the planned memory");
        }
        buffer.arena = static_cast<int>(place.arena());
        buffer.offset = static_cast<std::int64_t>(offset);
    }

    const pte::Value& valueAt(std::int64_t index) const {
        return *flat::at(plan_.values(), index, "a value");
    }

    /// Empty for a value that is not one number, truth value or string.
    std::string scalarText(const pte::Value& value) {
        budget_.spend(sizeof(std::string));
        if (const auto* integer = value.content_as_Int()) {
            return std::to_string(integer->value());
        }
        if (const auto* truth = value.content_as_Bool()) {
            return truth->value() ? "true" : "false";
        }
        if (const auto* real = value.content_as_Double()) {
            return fmt::to_string(real->value());
        }
        const auto* string = value.content_as_String();
        return string != nullptr ? budget_.copy(flat::text(string->value())) : "";
    }

    std::string listText(const pte::Value& value) {
        std::string text;
        const auto append = [&](const std::string& item) {
            text += budget_.copy(text.empty() ? item : ", " + item);
        };
        if (const auto* integers = value.content_as_IntList()) {
            flat::forEach(integers->values(),
                          [&](std::int64_t index) { append(scalarText(valueAt(index))); });
        } else if (const auto* reals = value.content_as_DoubleList()) {
            flat::forEach(reals->items(), [&](double item) { append(fmt::to_string(item)); });
        } else if (const auto* truths = value.content_as_BoolList()) {
            flat::forEach(truths->items(), [&](std::uint8_t item) { append(item != 0 ? "true" : "false"); });
        } else {
            return "";
        }
        return "[" + text + "]";
    }

    MethodValue describe(int index) {
        budget_.spend(2, sizeof(MethodValue));
        const pte::Value& value = valueAt(index);
        switch (value.content_type()) {
            case pte::Content::Tensor:
                return {"tensor", tensorOfValue_[index], ""};
            case pte::Content::Int:
                return {"int", {}, scalarText(value)};
            case pte::Content::Bool:
                return {"bool", {}, scalarText(value)};
            case pte::Content::Double:
                return {"float", {}, scalarText(value)};
            case pte::Content::String:
                return {"str", {}, scalarText(value)};
            case pte::Content::NONE:
            case pte::Content::Null:
                return {"none", {}, ""};
            default:
                return {"list", {}, listText(value)};
        }
    }

    void appendTensors(int index, std::vector<ProgramTensorId>& tensors) {
        const auto append = [&](int item) {
            budget_.spend(4, sizeof(ProgramTensorId));
            if (item != -1 && valueAt(item).content_as_Tensor() != nullptr) {
                tensors.push_back(tensorOfValue_[item].value_or(ProgramTensorId()));
            }
        };
        const pte::Value& value = valueAt(index);
        append(index);
        if (const auto* list = value.content_as_TensorList()) {
            flat::forEach(list->values(), append);
        } else if (const auto* optionals = value.content_as_OptionalTensorList()) {
            flat::forEach(optionals->values(), append);
        }
    }

    void readKernel(const pte::Kernel& kernel, Instruction& instruction) {
        const pte::Operator* op = flat::at(plan_.operators(), kernel.op(), "an operator");
        const std::string_view name = flat::text(op->name());
        instruction.op = budget_.copy(name);
        if (!flat::text(op->overload()).empty()) {
            instruction.op += "." + budget_.copy(flat::text(op->overload()));
        }
        auto& inputs = instruction.inputs;
        auto& outputs = instruction.outputs;
        const std::size_t count = flat::count(kernel.args());
        // The one kernel that writes its first argument and returns nothing.
        const std::size_t result = name == "executorch_prim::et_copy_index" ? 0 : count - 1;
        for (std::size_t position = 0; position < count; ++position) {
            appendTensors(flat::at(kernel.args(), position, "an argument"),
                          position == result ? outputs : inputs);
        }
        const bool inPlace = name.ends_with('_');
        if (!inPlace && inputs.size() >= outputs.size() &&
            std::equal(outputs.rbegin(), outputs.rend(), inputs.rbegin())) {
            inputs.resize(inputs.size() - outputs.size());
        }
    }

    void readDelegateCall(const pte::DelegateCall& call, Instruction& instruction) {
        const pte::Delegate* delegate = flat::at(plan_.delegates(), call.delegate(), "a delegate");
        instruction.kind = InstructionKind::Delegate;
        instruction.backend = budget_.copy(flat::text(delegate->backend()));
        instruction.blob = data_.blob(*delegate);
        flat::forEach(call.args(), [&](int index) { appendTensors(index, instruction.inputs); });
        flat::forEach(delegate->specs(), [&](const pte::Spec* spec) {
            budget_.spend(
                2 * sizeof(CompileSpec) +
                std::min(flat::text(spec->key()).size() + flat::count(spec->value()), kMostSpecBytesShown));
            instruction.compileSpecs.push_back({flat::text(spec->key()), flat::bytesOf(spec->value())});
        });
        flat::forEach(call.scratch(), [&](const pte::Scratch* scratch) {
            budget_.spend(2, sizeof(ScratchBuffer));
            if (scratch->bytes() > kMaxArenaBytes) {
                flat::damaged("a delegate's scratch memory has an impossible size");
            }
            if (scratch->place() != nullptr && scratch->bytes() > 0) {
                place(instruction.scratch.emplace_back(
                          ScratchBuffer{.bytes = static_cast<std::int64_t>(scratch->bytes())}),
                      *scratch->place());
            }
        });
    }

    Instruction readStep(const pte::Step& step, std::size_t stepCount) {
        Instruction instruction;
        if (const auto* kernel = step.action_as_Kernel()) {
            readKernel(*kernel, instruction);
        } else if (const auto* call = step.action_as_DelegateCall()) {
            readDelegateCall(*call, instruction);
        } else if (const auto* move = step.action_as_Move()) {
            instruction.kind = InstructionKind::Move;
            appendTensors(move->from(), instruction.inputs);
            appendTensors(move->to(), instruction.outputs);
        } else if (const auto* jump = step.action_as_Jump()) {
            if (jump->destination() < 0 || static_cast<std::size_t>(jump->destination()) > stepCount) {
                flat::damaged("a jump leaves its method");
            }
            instruction.kind = InstructionKind::Jump;
            instruction.destination = InstructionId(jump->destination());
            appendTensors(jump->condition(), instruction.inputs);
        } else if (const auto* release = step.action_as_Free()) {
            instruction.kind = InstructionKind::Free;
            appendTensors(release->value(), instruction.inputs);
        } else {
            flat::damaged("an instruction is of no known kind");
        }
        return instruction;
    }

    void readChain(const pte::Chain& chain) {
        const std::size_t count = flat::count(chain.steps());
        budget_.spend(count, sizeof(Instruction));
        method_.instructions.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            Instruction instruction = readStep(*flat::at(chain.steps(), index, "an instruction"), count);
            if (index < flat::count(chain.traces())) {
                flat::forEach(
                    flat::at(chain.traces(), index, "a trace")->frames(), [&](const pte::Frame* frame) {
                        budget_.spend(2, sizeof(StackFrame));
                        instruction.stackTrace.push_back({budget_.copy(flat::text(frame->file())),
                                                          frame->line(),
                                                          budget_.copy(flat::text(frame->function())),
                                                          budget_.copy(flat::text(frame->code()))});
                    });
            }
            method_.instructions.add(std::move(instruction));
        }
    }

    const pte::Plan& plan_;
    ProgramData& data_;
    MemoryBudget& budget_;
    ProgramMethod method_;
    std::vector<std::optional<ProgramTensorId>> tensorOfValue_;
};

}  // namespace

ProgramMethod readProgramMethod(const pte::Plan& plan, ProgramData& data, MemoryBudget& budget) {
    return PlanReader(plan, data, budget).read();
}

}  // namespace etscope
