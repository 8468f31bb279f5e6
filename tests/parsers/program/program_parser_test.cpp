#include "parsers/program/program_parser.h"

#include <algorithm>
#include <string>
#include <vector>

#include "model/base/error.h"
#include "parsers/program/weight_file_parser.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/program_writer.h"

namespace etscope::test {
namespace {

/// A program together with the bytes that it points into.
struct ParsedProgram {
    explicit ParsedProgram(std::string content)
        : bytes(std::move(content)), program(parseProgram(asBytes(bytes))) {}

    const ProgramMethod& method(std::string_view name = "forward") const {
        const auto found = std::ranges::find(program.methods, name, &ProgramMethod::name);
        REQUIRE(found != program.methods.end());
        return *found;
    }
    const Instruction& instruction(int index) const { return method().instructions[InstructionId(index)]; }
    const ProgramTensor& tensor(int index) const { return method().tensors[ProgramTensorId(index)]; }

    std::string bytes;
    Program program;
};

std::vector<int> indicesOf(const std::vector<ProgramTensorId>& ids) {
    std::vector<int> indices;
    indices.reserve(ids.size());
    for (const ProgramTensorId id : ids) {
        indices.push_back(id.value());
    }
    return indices;
}

void refusesProgram(std::string_view bytes, const std::string& cause) {
    CHECK_THROWS_WITH(parseProgram(asBytes(bytes)), holds(cause));
}

TEST_CASE("A kernel has its name, inputs and outputs", "[program]") {
    const ParsedProgram parsed(readFile(fixture("convnet_portable/model.pte")));
    const Instruction& convolution = parsed.instruction(0);
    CHECK(convolution.op == "aten::convolution.out");
    REQUIRE(convolution.outputs.size() == 1);
    CHECK(formatShape(parsed.tensor(convolution.inputs[0].value()).type.shape) == "1x3x64x64");
    CHECK(parsed.tensor(convolution.inputs[1].value()).storage == TensorStorage::Constant);
    CHECK(formatShape(parsed.tensor(convolution.outputs[0].value()).type.shape) == "1x8x32x32");
    CHECK(std::ranges::count(convolution.inputs, convolution.outputs[0]) == 0);
    CHECK(parsed.instruction(1).outputs.size() == 3);
}

TEST_CASE("Programs of older releases have delegates with blobs", "[program]") {
    for (const std::string bundle : {"convnet_release_0_4", "convnet_release_0_7", "convnet_xnnpack"}) {
        const ParsedProgram parsed(readFile(fixture(bundle + "/model.pte")));
        CHECK(parsed.instruction(0).backend == "XnnpackBackend");
        CHECK(asText(parsed.instruction(0).blob).substr(4, 4) == "XH00");
        // Release 0.7 also has the first call transpose the last layer's weight.
        const std::size_t tensors = bundle == "convnet_release_0_7" ? 2 : 1;
        CHECK(parsed.instruction(0).inputs.size() == tensors);
        CHECK(parsed.instruction(0).outputs.size() == tensors);
        CHECK(parsed.instruction(0).namedData.empty() == (bundle == "convnet_release_0_4"));
    }
}

TEST_CASE("A program tells constant methods, state and bounded sizes", "[program]") {
    const ParsedProgram sample(readFile(sampleFolder() / "model.pte"));
    CHECK(sample.method("get_max_seq_len").constant);
    CHECK(sample.method("get_max_seq_len").outputs.at(0).text == "64");
    const ProgramMethod& decode = sample.method("decode");
    CHECK(decode.instructions.size() == 56);
    CHECK(decode.arenaBytes == std::vector<std::int64_t>{0, 150880});
    CHECK(std::count_if(decode.tensors.begin(), decode.tensors.end(), std::mem_fn(&ProgramTensor::state)) ==
          4);

    const ParsedProgram dynamic(readFile(fixture("llm_dynamic_forward/model.pte")));
    CHECK(formatShape(dynamic.tensor(dynamic.method().inputs.at(0).tensor.value().value()).type.shape) ==
          "1x≤48");
    // As the record's instruction_id_to_num_outs_map has them.
    CHECK(dynamic.instruction(11).outputs.size() == 2);
    CHECK(dynamic.instruction(26).outputs.size() == 3);
}

TEST_CASE("A program keeps its jumps and stack traces", "[program]") {
    const ParsedProgram flow(readFile(fixture("control_flow/model.pte")));
    CHECK(flow.instruction(2).kind == InstructionKind::Jump);
    CHECK(flow.instruction(2).destination == InstructionId(8));
    CHECK(flow.instruction(6).kind == InstructionKind::Move);

    const ParsedProgram traced(readFile(fixture("stack_traces_in_pte/model.pte")));
    const StackFrame* frame = sourceFrame(traced.instruction(0).stackTrace);
    REQUIRE(frame != nullptr);
    CHECK(frame->file.ends_with("models.py"));
    CHECK(frame->line > 0);
}

TEST_CASE("A bundled program gives its program and references", "[program]") {
    const ParsedProgram parsed(readFile(fixture("tensors_int8/model.bpte")));
    CHECK(parsed.method().instructions.size() == 15);
    const auto& cases = parsed.program.references.at("forward");
    REQUIRE(cases.size() == 2);
    CHECK(cases[1].at(0).sizes == std::vector<std::int64_t>{4, 32});
    CHECK(cases[1].at(0).data.size() == 512);
}

TEST_CASE("A delegate's outputs are what nothing defined before", "[program]") {
    ProgramWriter writer;
    const int input = writer.planned({4}, 0);
    const int base = writer.planned({4}, 16);
    const int last = GENERATE(0, 1, 2);
    const int undefined = writer.planned({2, 2}, last == 0 ? 16 : last == 1 ? 32 : 0);
    const int output = writer.planned({4}, 48);
    writer.kernel("aten::relu", {input, base, base});
    writer.delegate({undefined, output});
    if (last == 1) {
        writer.kernel("aten::copy_", {undefined, output, undefined});
    }
    const ParsedProgram parsed(writer.finish({input}, {output}));
    if (last == 2) {
        // The space of the input, which has been read for the last time, is used again.
        CHECK(indicesOf(parsed.instruction(1).outputs) == std::vector{undefined, output});
        return;
    }
    CHECK(indicesOf(parsed.instruction(1).inputs) == std::vector{undefined});
    CHECK(parsed.tensor(undefined).state == (last == 1));
    CHECK(parsed.tensor(undefined).viewOf ==
          (last == 0 ? std::optional(ProgramTensorId(base)) : std::nullopt));
}

TEST_CASE("A cut program is called truncated, wherever it was cut", "[program]") {
    for (const char* name :
         {"convnet_xnnpack/model.pte", "tensors_int8/model.bpte", "control_flow/model.pte"}) {
        const std::string whole = readFile(fixture(name));
        for (const std::size_t length : {std::size_t{20}, std::size_t{2000}, whole.size() * 3 / 4}) {
            refusesProgram(whole.substr(0, length), "truncated");
        }
    }
}

TEST_CASE("Indices that lead nowhere are refused", "[program]") {
    ProgramWriter writer;
    const int tensor = writer.planned({4}, 0);
    SECTION("an argument") {
        writer.kernel("aten::relu", {tensor, 9});
    }
    SECTION("an item of a list") {
        writer.kernel("aten::cat", {writer.tensorList({-2}), tensor});
    }
    SECTION("a jump") {
        writer.jump(tensor, 2);
    }
    SECTION("an arena") {
        writer.planned({4}, 0, 2);
    }
    SECTION("too many dimensions") {
        writer.planned(std::vector(65, 1), 0);
    }
    refusesProgram(writer.finish({tensor}, {}), "damaged");
}

TEST_CASE("A small program that describes a huge one is refused", "[program]") {
    ProgramWriter writer;
    const int tensor = writer.planned({4}, 0);
    SECTION("one table, again and again") {
        writer.kernel("aten::relu", {tensor});
        writer.repeatLast(100'000);
    }
    SECTION("one long name in every instruction") {
        writer.kernel(std::string(std::size_t{16} << 20, 'x'), {tensor});
        writer.repeatLast(100);
    }
    refusesProgram(writer.finish({tensor}, {}), "over the limit");
}

TEST_CASE("A .ptd lists its weights", "[program]") {
    const std::string bytes = readFile(fixture("external_weights/weights.ptd"));
    const ParsedProgram parsed(readFile(fixture("external_weights/model.pte")));
    const WeightFile file = parseWeightFile(asBytes(bytes));
    REQUIRE_FALSE(file.weights.empty());
    for (const ExternalWeight& weight : file.weights) {
        const auto& tensors = parsed.method().tensors;
        const auto user = std::find_if(tensors.begin(), tensors.end(), [&](const ProgramTensor& tensor) {
            return tensor.name == weight.name;
        });
        REQUIRE(user != tensors.end());
        CHECK(user->storage == TensorStorage::External);
        CHECK(user->type == weight.type);
        CHECK(user->bytes == weight.bytes);
    }
    CHECK_THROWS_WITH(parseWeightFile(asBytes(bytes).first(bytes.size() / 2)), holds("truncated"));
}

}  // namespace
}  // namespace etscope::test
