#include <filesystem>

#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

TEST_CASE("compare tensors prints a row for each pair", "[contents]") {
    const CliRun run = cli({"compare", "tensors", "--base", fixture("tensors_fp32"), "--new",
                            fixture("tensors_int8"), "--module", "2", "--format", "csv"});
    CHECK_THAT(run.err, !holds("warning"));
    CHECK(run.out.starts_with("method,module,op,shape,mse,snr_db,cosine"));
    CHECK(parseCsvRows(run.out).column("module") == std::vector<std::string>{"2.fc1", "2.act", "2.fc2"});
}

TEST_CASE("inspector --compare_results prints unrounded figures, or says what it lacks", "[contents]") {
    const TestPath bundle = fixture("tensors_int8");
    std::vector<std::string> arguments{"inspector",       "--compare_results",
                                       "--etdump_path",   bundle / "etdump.etdp",
                                       "--etrecord_path", bundle / "etrecord.bin"};
    CHECK_THAT(cli(arguments).err, holds("--debug_buffer_path"));
    arguments.insert(arguments.end(), {"--debug_buffer_path", bundle / "debug_buffer.bin"});
    CHECK_THAT(cli(arguments).out, holds("\t35.395234") && holds("\t0.999857301"));
}

TEST_CASE("export --npy writes the tensors that are asked for", "[contents]") {
    const ScratchFolder folder;
    const auto exported = [&](const std::string& option, const std::string& value) {
        return cli({"export", fixture("tensors_fp32"), "--npy", folder.path(), option, value}).status;
    };
    CHECK(exported("--tensor", "999") == 2);
    CHECK(exported("--tensor", "1") == 0);
    CHECK(std::filesystem::file_size(folder / "tensor_1.npy") == 128 + sizeof(float) * 4 * 64);
    CHECK(exported("--module", "0.act") == 0);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 3);
}

}  // namespace
}  // namespace etscope::test
