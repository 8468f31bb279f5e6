#include "model/loading/tables/store_size.h"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/loading/tables/file_parts.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/store/inserter.h"

namespace etscope {
namespace {

/// What first refers to an item.
struct ItemUser {
    const ProgramMethod* method = nullptr;
    std::optional<InstructionId> instruction;
    const ProgramTensor* tensor = nullptr;
};

std::vector<ItemUser> findItemUsers(const Program& program) {
    std::map<const std::uint8_t*, std::size_t> blobs;
    for (std::size_t item = 0; item < program.items.size(); ++item) {
        if (program.items[item].kind == StoredItem::Kind::DelegateBlob &&
            !program.items[item].bytes.empty()) {
            blobs.emplace(program.items[item].bytes.data(), item);
        }
    }
    std::vector<ItemUser> users(program.items.size());
    for (const ProgramMethod& method : program.methods) {
        for (std::size_t index = 0; index < method.instructions.size(); ++index) {
            const Instruction& instruction = method.instructions[InstructionId(index)];
            const auto use = [&](std::size_t item, const ProgramTensor* tensor) {
                if (users[item].method == nullptr) {
                    users[item] = {&method, InstructionId(index), tensor};
                }
            };
            for (const ProgramTensorId id : instruction.inputs) {
                if (const ProgramTensor& tensor = method.tensors[id]; tensor.item) {
                    use(*tensor.item, &tensor);
                }
            }
            for (const std::size_t item : instruction.namedData) {
                use(item, nullptr);
            }
            if (const auto blob = blobs.find(instruction.blob.data()); blob != blobs.end()) {
                use(blob->second, nullptr);
            }
        }
    }
    return users;
}

void storeItems(Database& database, const Program& program) {
    const FileParts divided = divideFile(program);
    Inserter parts(database, "et_size_part");
    for (const FilePart& part : divided.parts) {
        parts.add(part.name, part.bytes);
    }
    const std::vector<ItemUser> users = findItemUsers(program);
    Inserter rows(database, "et_size_item");
    for (std::size_t index = 0; index < users.size(); ++index) {
        if (divided.ownBytes[index] == 0) {
            continue;
        }
        const StoredItem& item = program.items[index];
        const ItemUser& user = users[index];
        const Instruction* instruction =
            user.instruction ? &user.method->instructions[*user.instruction] : nullptr;
        const ProgramTensor* tensor = user.tensor;
        const std::string key = item.kind == StoredItem::Kind::NamedData ? item.name : "";
        rows.add(partName(item), tensor != nullptr ? tensor->name : key, divided.ownBytes[index],
                 user.method != nullptr ? user.method->name : "", user.instruction,
                 instruction != nullptr ? instruction->op + instruction->backend : "",
                 tensor != nullptr ? tensor->type.dtype : "",
                 tensor != nullptr ? formatShape(tensor->type.shape) : "");
    }
}

/// A small tensor's values, else its type and shape.
std::string constantText(const Program& program, const ProgramTensor& tensor) {
    constexpr std::int64_t kMostValuesShown = 16;
    const std::int64_t count = tensor.bytes / std::max<std::int64_t>(elementBytes(tensor.type.dtype), 1);
    const RawTensor raw{
        tensor.type.dtype, {count}, {1}, tensor.item ? program.items[*tensor.item].bytes : Bytes()};
    if (count > kMostValuesShown || !isDecodable(raw)) {
        return fmt::format("tensor {} {}", tensor.type.dtype, formatShape(tensor.type.shape));
    }
    std::vector<std::string> values;
    for (TensorReader reader(raw); !reader.done();) {
        values.push_back(reader.nextText());
    }
    return fmt::format(fmt::runtime(tensor.type.shape.empty() ? "{}" : "[{}]"), fmt::join(values, ", "));
}

std::string constantText(const Program& program, const ProgramMethod& method) {
    std::vector<std::string> values;
    for (const MethodValue& output : method.outputs) {
        values.push_back(output.tensor           ? constantText(program, method.tensors[*output.tensor])
                         : output.kind == "none" ? "None"
                                                 : output.text);
    }
    return values.size() == 1 ? values.front() : fmt::format("[{}]", fmt::join(values, ", "));
}

void storeSignature(Inserter& rows, const ProgramMethod& method) {
    for (const auto* side : {&method.inputs, &method.outputs}) {
        const std::string_view direction = side == &method.inputs ? "input" : "output";
        std::size_t position = 0;
        for (const MethodValue& value : *side) {
            if (value.tensor) {
                const ProgramTensor& tensor = method.tensors[*value.tensor];
                rows.add(method.name, direction, position++, tensor.type.dtype,
                         formatShape(tensor.type.shape), tensor.bytes, tensor.arena != 0);
            } else {
                rows.add(method.name, direction, position++, value.kind, "", std::nullopt, std::nullopt);
            }
        }
    }
}

void storeNeededOperators(Inserter& rows, const ProgramMethod& method) {
    struct Need {
        bool isBackend = false;
        std::int64_t instructions = 0;
        std::set<std::string_view> dtypes;
    };
    std::map<std::string_view, Need> needs;
    for (const Instruction& instruction : method.instructions) {
        const bool isBackend = instruction.kind == InstructionKind::Delegate;
        if (!isBackend && instruction.kind != InstructionKind::Kernel) {
            continue;
        }
        Need& need = needs[isBackend ? instruction.backend : instruction.op];
        need.isBackend = isBackend;
        ++need.instructions;
        for (const auto* side : {&instruction.inputs, &instruction.outputs}) {
            for (const ProgramTensorId id : *side) {
                need.dtypes.insert(method.tensors[id].type.dtype);
            }
        }
    }
    for (const auto& [op, need] : needs) {
        const char* kernelKind =
            op.starts_with("executorch_prim::") || op.starts_with("aten::sym_") ? "primitive" : "kernel";
        rows.add(method.name, op, need.isBackend ? "backend" : kernelKind, need.instructions,
                 fmt::to_string(fmt::join(need.dtypes, " ")));
    }
}

/// By name, so that methods that share a weight list it once.
std::map<std::string_view, const ProgramTensor*> externalTensors(const Program& program) {
    std::map<std::string_view, const ProgramTensor*> needed;
    for (const ProgramMethod& method : program.methods) {
        for (const ProgramTensor& tensor : method.tensors) {
            if (tensor.storage == TensorStorage::External) {
                needed.emplace(tensor.name, &tensor);
            }
        }
    }
    return needed;
}

}  // namespace

void storeSize(Database& database, const Program& program) {
    storeItems(database, program);
    Inserter constants(database, "et_constant");
    Inserter values(database, "et_method_value");
    Inserter operators(database, "et_needed_op");
    for (const ProgramMethod& method : program.methods) {
        if (method.constant) {
            constants.add(method.name, constantText(program, method));
        } else {
            storeSignature(values, method);
            storeNeededOperators(operators, method);
        }
    }
}

void storeExternalWeights(Database& database, const Bundle& bundle, std::vector<Diagnostic>& diagnostics) {
    std::map<std::string_view, const ProgramTensor*> missing;
    if (bundle.program) {
        missing = externalTensors(bundle.program->content);
    }
    Inserter rows(database, "et_external_weight");
    for (const Input<WeightFile>& file : bundle.weightFiles) {
        std::set<std::int64_t> places;
        for (const ExternalWeight& weight : file.content.weights) {
            const bool shared = weight.bytes > 0 && !places.insert(weight.offset).second;
            rows.add(weight.name, file.name, weight.bytes, weight.type ? weight.type->dtype : "",
                     weight.type ? formatShape(weight.type->shape) : "", shared);
            // A weight of the same name and another size is another model's.
            if (const auto need = missing.find(weight.name);
                need != missing.end() && need->second->bytes <= weight.bytes &&
                (!weight.type || *weight.type == need->second->type)) {
                missing.erase(need);
            }
        }
    }
    for (const auto& [name, tensor] : missing) {
        rows.add(name, std::nullopt, tensor->bytes, tensor->type.dtype, formatShape(tensor->type.shape),
                 false);
    }
    if (bundle.program && !missing.empty()) {
        diagnostics.push_back(
            {bundle.weightFiles.empty() ? Severity::Info : Severity::Warning, "missing-weights",
             fmt::format(
                 "{} keeps {} in a .ptd file that is not open, '{}' among them; open the .ptd that was "
                 "exported with it.",
                 bundle.program->name, formatCount(std::ssize(missing), "weight"), missing.begin()->first)});
    }
}

}  // namespace etscope
