#include "tests/support/logged_run.h"

#include "tests/support/dump_writer.h"

namespace etscope::test {

void writeLoggedRun(const ScratchFolder& folder, const std::vector<float>& values) {
    const std::vector<std::int64_t> sizes{2, 2};
    const std::vector<std::int64_t> strides{1, 2};
    DumpWriter writer;
    flatbuffers::FlatBufferBuilder& builder = writer.builder();
    for (int instruction = 0; instruction < std::ssize(values) / 4; ++instruction) {
        const auto tensor =
            etdump::CreateTensorDirect(builder, 6, &sizes, &strides, instruction * std::int64_t{16});
        const auto value = etdump::CreateValue(builder, etdump::ValueKind::Tensor, tensor);
        writer.add(
            etdump::CreateEvent(builder, 0, 0, etdump::CreateDebugEvent(builder, 0, instruction, value)));
        writer.add({.name = "native_call_log.out", .instruction = instruction, .start = 1, .end = 2});
        writer.add({.name = "OPERATOR_CALL", .instruction = instruction, .start = 1, .end = 2});
    }
    writer.add({.name = "Method::execute", .start = 1, .end = 9});
    writer.endBlock();
    writeFile(folder / "etdump.etdp", writer.finish());
    writeFile(folder / "debug_buffer.bin", bytesOfNumbers(values));
}

}  // namespace etscope::test
