// Small jobs in great numbers, whose cost must grow no faster than that number.
#include <fmt/format.h>

#include "tests/bench/cli/inputs.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/program_writer.h"

namespace etscope::bench {

void writeRenamedEvents(std::size_t runs, const std::filesystem::path& folder) {
    test::ProgramWriter program;
    program.delegate({});
    test::writeFile(folder / kProgramName, program.finish({}, {}));
    test::DumpWriter dump;
    for (std::uint64_t run = 0; run < runs; ++run) {
        const std::uint64_t now = 100 * run;
        dump.add({.instruction = 0,
                  .start = now + 2,
                  .end = now + 50,
                  .delegateText = fmt::format("job {}", run)});
        dump.add({.name = "DELEGATE_CALL", .instruction = 0, .start = now + 1, .end = now + 60});
        dump.add({.name = "Method::execute", .start = now, .end = now + 70});
        dump.endBlock();
    }
    test::writeFile(folder / kDumpName, dump.finish());
}

void writeManyMethods(std::size_t methods, const std::filesystem::path& folder) {
    flatbuffers::FlatBufferBuilder program;
    std::vector<flatbuffers::Offset<pte::Plan>> plans;
    test::DumpWriter dump;
    for (std::uint64_t method = 0; method < methods; ++method) {
        const std::string name = fmt::format("step{}", method);
        const std::vector operators{pte::CreateOperatorDirect(program, ("bench::" + name).c_str(), "out")};
        const std::vector steps{
            pte::CreateStep(program, pte::Action::Kernel, pte::CreateKernel(program).Union())};
        const std::vector chains{pte::CreateChainDirect(program, &steps)};
        plans.push_back(
            pte::CreatePlanDirect(program, name.c_str(), nullptr, nullptr, nullptr, &chains, &operators));

        const std::uint64_t now = 1'000'000'000'000 + 100 * method;
        dump.add({.name = "Program::load_method", .start = now - 20, .end = now - 10});
        dump.endBlock("Default");
        dump.add(
            {.name = "native_call_" + name + ".out", .instruction = 0, .start = now + 2, .end = now + 50});
        dump.add({.name = "OPERATOR_CALL", .instruction = 0, .start = now + 1, .end = now + 60});
        dump.add({.name = "Method::execute", .start = now, .end = now + 70});
        dump.endBlock();
    }
    pte::FinishRootBuffer(program, pte::CreateRootDirect(program, 0, &plans));
    test::writeFile(folder / kProgramName, asText({program.GetBufferPointer(), program.GetSize()}));
    test::writeFile(folder / kDumpName, dump.finish());
}

void writeManyDumps(std::size_t dumps, const std::filesystem::path& folder) {
    for (std::size_t dump = 0; dump < dumps; ++dump) {
        test::writeFile(folder / fmt::format("{}.etdp", dump), test::dumpOfOneRun(1000 + dump));
    }
}

void writePaddedDump(const std::filesystem::path& source, std::size_t bytes,
                     const std::filesystem::path& folder) {
    test::writeFile(folder / kDumpName, test::readFile(source / kDumpName));
    std::filesystem::resize_file(folder / kDumpName, bytes);
}

}  // namespace etscope::bench
