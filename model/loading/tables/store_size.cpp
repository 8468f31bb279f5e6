#include "model/loading/tables/store_size.h"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/loading/tables/file_parts.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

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

void storeItems(Database& database, const Program& program, const WeightPlaces& weights) {
    const FileParts divided = divideFile(program);
    Inserter<FilePart> parts(database);
    for (const FilePart& part : divided.parts) {
        parts.add(part);
    }
    const std::vector<ItemUser> users = findItemUsers(program);
    Inserter<SizeItemRow> rows(database);
    for (std::size_t index = 0; index < users.size(); ++index) {
        if (divided.ownBytes[index] == 0) {
            continue;
        }
        const StoredItem& item = program.items[index];
        const ItemUser& user = users[index];
        SizeItemRow row{.part = partName(item),
                        .name = item.kind == StoredItem::Kind::NamedData ? item.name : "",
                        .bytes = divided.ownBytes[index],
                        .instruction = user.instruction};
        row.weight = weights.find(0, offsetIn(program, item.bytes), std::ssize(item.bytes));
        if (user.instruction) {
            const Instruction& instruction = user.method->instructions[*user.instruction];
            row.method = user.method->name;
            row.op = instruction.op + instruction.backend;
        }
        if (user.tensor != nullptr) {
            row.name = user.tensor->name;
            row.dtype = user.tensor->type.dtype;
            row.shape = formatShape(user.tensor->type.shape);
        }
        rows.add(row);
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

void storeSignature(Inserter<MethodValueRow>& rows, const ProgramMethod& method) {
    for (const auto* side : {&method.inputs, &method.outputs}) {
        int position = 0;
        for (const MethodValue& value : *side) {
            MethodValueRow row{.method = method.name,
                               .direction = side == &method.inputs ? "input" : "output",
                               .position = position++,
                               .dtype = value.kind};
            if (value.tensor) {
                const ProgramTensor& tensor = method.tensors[*value.tensor];
                row.dtype = tensor.type.dtype;
                row.shape = formatShape(tensor.type.shape);
                row.bytes = tensor.bytes;
                row.dimOrder = fmt::to_string(fmt::join(tensor.dimOrder, " "));
                row.planned = tensor.arena != 0;
            }
            rows.add(row);
        }
    }
}

void storeNeededOperators(Inserter<NeededOpRow>& rows, const ProgramMethod& method) {
    struct Need {
        bool isBackend = false;
        int instructions = 0;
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
        rows.add({.method = method.name,
                  .op = std::string(op),
                  .kind = need.isBackend ? "backend" : kernelKind,
                  .instructions = need.instructions,
                  .dtypes = fmt::to_string(fmt::join(need.dtypes, " "))});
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

void storeSize(Database& database, const Program& program, const WeightPlaces& weights) {
    storeItems(database, program, weights);
    Inserter<ConstantRow> constants(database);
    Inserter<MethodValueRow> values(database);
    Inserter<NeededOpRow> operators(database);
    for (const ProgramMethod& method : program.methods) {
        if (method.constant) {
            constants.add({method.name, constantText(program, method)});
        } else {
            storeSignature(values, method);
            storeNeededOperators(operators, method);
        }
    }
}

void storeExternalWeights(Database& database, const Bundle& bundle, const WeightPlaces& weights,
                          std::vector<Diagnostic>& diagnostics) {
    std::map<std::string_view, const ProgramTensor*> missing;
    if (bundle.program) {
        missing = externalTensors(bundle.program->content);
    }
    Inserter<ExternalWeightRow> rows(database);
    int fileNumber = 0;
    for (const Input<WeightFile>& file : bundle.weightFiles) {
        ++fileNumber;
        std::set<std::int64_t> places;
        for (const ExternalWeight& weight : file.content.weights) {
            const bool shared = weight.bytes > 0 && !places.insert(weight.offset).second;
            rows.add({.name = weight.name,
                      .file = file.name,
                      .bytes = weight.bytes,
                      .dtype = weight.type ? weight.type->dtype : "",
                      .shape = weight.type ? formatShape(weight.type->shape) : "",
                      .shared = shared,
                      .weight = weights.find(fileNumber, weight.offset, weight.bytes)});
            // A weight of the same name and another size is another model's.
            if (const auto need = missing.find(weight.name);
                need != missing.end() && need->second->bytes <= weight.bytes &&
                (!weight.type || *weight.type == need->second->type)) {
                missing.erase(need);
            }
        }
    }
    for (const auto& [name, tensor] : missing) {
        rows.add({.name = std::string(name),
                  .bytes = tensor->bytes,
                  .dtype = tensor->type.dtype,
                  .shape = formatShape(tensor->type.shape),
                  .weight = weights.findMissing(name)});
    }
    if (bundle.program && !missing.empty()) {
        diagnostics.push_back(
            {bundle.weightFiles.empty() ? Severity::Info : Severity::Warning,
             "missing-weights",
             fmt::format("{} keeps {} in a .ptd file that is not open (such as '{}')", bundle.program->name,
                         formatCount(std::ssize(missing), "weight"), missing.begin()->first),
             {"to see their size, also open the .ptd that was exported with it."},
             bundle.program->path});
    }
}

}  // namespace etscope
