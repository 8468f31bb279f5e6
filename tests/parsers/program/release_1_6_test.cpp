#include "parsers/backends/qnn_options.h"
#include "schemas/qnn_options_generated.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/program_writer.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

std::unique_ptr<Profile> openWrittenProgram(const std::string& program) {
    const ScratchFolder folder;
    writeFile(folder / "model.pte", program);
    return openPaths({folder.path()});
}

TEST_CASE("A float16 SiLU keeps its module, with or without the program", "[release-1.6]") {
    const auto profile = GENERATE(true, false)
                             ? openFixtures({"half_silu"})
                             : openFixtures({"half_silu/etdump.etdp", "half_silu/etrecord.bin"});
    CHECK_FALSE(diagnosticCodes(*profile).contains("record-mismatch"));
    const CsvRows inner = reportRows(*profile, "operators").where({{"kind", "delegate_op"}});
    CHECK(inner.where({{"instruction", "1"}}).column("module") == std::vector<std::string>(2, "act1"));
    CHECK(inner.where({{"instruction", "3"}}).column("module") == std::vector<std::string>(2, "act2"));
}

TEST_CASE("The look-up table of an approximated GELU keeps its module", "[release-1.6]") {
    const CsvRow table =
        reportRows(*openFixtures({"int8_tanh_gelu"}), "operators").only({{"op", "Lookup Table"}});
    CHECK(table["module"] == "act");
    CHECK_FALSE(table["shapes"].empty());
}

TEST_CASE("A delegate's scratch memory is live during its call", "[release-1.6]") {
    ProgramWriter writer;
    const int input = writer.planned({4}, 0);
    const int output = writer.planned({4}, 16);
    writer.delegate({input, output}, 256);
    const auto profile = openWrittenProgram(writer.finish({input}, {output}));
    CHECK(reportRows(*profile, "memory").only({{"device", "cpu"}})["peak_live_bytes"] == "288");
    CHECK(reportRows(*profile, "lifetimes").only({{"role", "scratch"}})["bytes"] == "256");
}

TEST_CASE("An arena on a device says so, and its weights are no state", "[release-1.6]") {
    ProgramWriter writer;
    const int weight = writer.plannedWeight(0);
    const int cache = writer.plannedWeight(16);
    const int output = writer.planned({4}, 32);
    writer.delegate({weight, cache, output});
    writer.kernel("aten::copy_", {cache, output, cache});
    writer.useDevice();
    const auto profile = openWrittenProgram(writer.finish({}, {output}));
    CHECK(reportRows(*profile, "memory").only({{"device", "cuda:1"}})["state_bytes"] == "16");
    CHECK(reportRows(*profile, "lifetimes").only({{"offset", "0"}})["role"] == "constant");
}

TEST_CASE("A program tells its inputs' layout and its delegates' options", "[release-1.6]") {
    CHECK(reportRows(*openFixtures({"input_channels_last"}), "method-io").at(0)["dim_order"] == "0 2 3 1");
    CHECK_THAT(reportRows(*openFixtures({"ethos_u_split"}), "delegates").at(1)["compile_specs"],
               holds("compile_flags=--accelerator-config=ethos-u55-128 "));
    CHECK(formatCompileSpec({"flag", {}}) == "flag");
    CHECK(formatCompileSpec({"n", asBytes({"\1\0", 2})}) == "n=(bytes 01 00)");
    CHECK(formatCompileSpec({"blob", asBytes(std::string(20, '\2'))}) == "blob=(20 bytes)");
}

TEST_CASE("QNN's options name the chip", "[release-1.6]") {
    flatbuffers::FlatBufferBuilder builder;
    const auto chip = fb::qnn::CreateChip(builder, 57, fb::qnn::CreateHtp(builder, 75, 8));
    const auto processor = fb::qnn::CreateProcessor(builder, 2, fb::qnn::CreateHtpSettings(builder, 2, 1));
    builder.Finish(fb::qnn::CreateOptions(builder, chip, processor, false, false, 2));
    const Bytes options(builder.GetBufferPointer(), builder.GetSize());
    CHECK(describeQnnSpec({"qnn_compile_spec", options}) ==
          "soc_model=SM8650; backend=HTP; htp_arch=V75; vtcm=8 MB; precision=float16; "
          "performance_mode=burst; profile_level=detailed");
    CHECK(describeQnnSpec({"qnn_compile_spec", options.first(12)}) == "qnn_compile_spec=(12 bytes)");
}

}  // namespace
}  // namespace etscope::test
