#include "parsers/program/program_parser.h"

#include <set>

#include "parsers/flat_access.h"
#include "parsers/memory_budget.h"
#include "parsers/program/freeze_tables.h"
#include "parsers/program/method_reader.h"
#include "parsers/program/named_data_users.h"
#include "parsers/program/program_data.h"
#include "schemas/bundled_program_generated.h"

namespace etscope {
namespace {

constexpr std::size_t kMaxProgramMethods = 10'000;

RawTensor readTestValue(const bpte::Value& value, Program& program, MemoryBudget& budget) {
    budget.spend(2, sizeof(RawTensor) + sizeof(StoredItem));
    if (const auto* integer = value.content_as_Int()) {
        return integerTensor(integer->value());
    }
    if (const auto* truth = value.content_as_Bool()) {
        return integerTensor(truth->value() ? 1 : 0);
    }
    if (const auto* real = value.content_as_Double()) {
        return realTensor(real->value());
    }
    const bpte::Tensor* stored = value.content_as_Tensor();
    if (stored == nullptr) {
        return {};
    }
    RawTensor tensor{.dtype = std::string(runtimeDtype(stored->scalar_type())),
                     .sizes = flat::dimensions(stored->sizes()),
                     .data = flat::bytesOf(stored->data())};
    if (!elementCount(tensor.sizes)) {
        flat::damaged("a test case has a tensor of an impossible size");
    }
    budget.spend(2 * tensor.sizes.size(), sizeof(std::int64_t));
    tensor.strides = denseStrides(tensor.sizes, flat::bytesOf(stored->dim_order()));
    program.items.push_back({StoredItem::Kind::TestData, "", tensor.data});
    return tensor;
}

void unwrapBundle(Program& program, MemoryBudget& budget) {
    freezeBundleTables(program.file);
    const auto& root = flat::verifiedRoot<bpte::Root>(program.file);
    program.pte = flat::bytesOf(root.program());
    if (program.pte.empty() || (program.pte.data() - program.file.data()) % 8 != 0) {
        flat::damaged("the program in it is missing or misaligned");
    }
    flat::forEach(root.suites(), [&](const bpte::Suite* suite) {
        budget.spend(4, sizeof(References::value_type));
        auto& cases = program.references[budget.copy(flat::text(suite->method()))];
        auto& inputsOfCases = program.testInputs[budget.copy(flat::text(suite->method()))];
        flat::forEach(suite->cases(), [&](const bpte::TestCase* testCase) {
            budget.spend(4, sizeof(std::vector<RawTensor>));
            auto& outputs = cases.emplace_back();
            auto& inputs = inputsOfCases.emplace_back();
            flat::forEach(testCase->inputs(), [&](const bpte::Value* value) {
                inputs.push_back(readTestValue(*value, program, budget));
            });
            flat::forEach(testCase->outputs(), [&](const bpte::Value* value) {
                outputs.push_back(readTestValue(*value, program, budget));
            });
        });
    });
}

}  // namespace

Program parseProgram(Bytes bytes) {
    Program program{.file = bytes, .pte = bytes};
    MemoryBudget budget;
    if (flat::hasMark(bytes, 4, "BP08")) {
        unwrapBundle(program, budget);
    }
    if (!flat::hasMark(program.pte, 4, "ET12")) {
        throw FormatError("it is not a program of ExecuTorch 0.2 to 1.6; give the exported .pte or .bpte");
    }
    ProgramData data(program, budget);
    if (flat::count(data.root().plans()) > kMaxProgramMethods) {
        flat::damaged("it is over the limit of " + std::to_string(kMaxProgramMethods) + " methods");
    }
    std::set<std::string_view> names;
    flat::forEach(data.root().plans(), [&](const pte::Plan* plan) {
        if (!names.insert(flat::text(plan->name())).second) {
            flat::damaged("two methods have the same name");
        }
        program.methods.push_back(readProgramMethod(*plan, data, budget));
    });
    findNamedDataUsers(program);
    return program;
}

}  // namespace etscope
