#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

CsvRows inspectorTsv(const std::filesystem::path& dump, std::vector<std::string> options = {}) {
    const ScratchFolder folder;
    options.insert(options.begin(), {"inspector", "--etdump_path", dump.string(),
                                     "--tsv_path=" + (folder / "out.tsv").string()});
    REQUIRE(cli(options).status == 0);
    return parseCsvRows(readFile(folder / "out.tsv"), '\t');
}

TEST_CASE("The TSV is the Python Inspector's", "[inspector]") {
    const TestPath bundle = fixture(GENERATE("convnet_portable", "convnet_xnnpack"));
    const CsvRows rows = inspectorTsv(bundle / "etdump.etdp", {"--etrecord_path", bundle / "etrecord.bin"});
    const CsvRows truth = parseCsvRows(readFile(bundle / "expected/inspector.tsv"), '\t');
    REQUIRE(rows.size() == truth.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        REQUIRE(rows[i].fields.size() == truth[i].fields.size());
        for (const auto& [column, value] : truth[i].fields) {
            if (column.ends_with("(ms)")) {
                CHECK(rows[i].number(column) == Approx(std::stod(value)).epsilon(1e-9).margin(1e-12));
            } else {
                CHECK(rows[i][column] == value);
            }
        }
    }
}

TEST_CASE("Each method of several gets its own rows and operators", "[inspector]") {
    const CsvRows rows = inspectorTsv(sampleFolder() / "etdump.etdp",
                                      {"--etrecord_path", sampleFolder() / "etrecord.bin", "--program_path",
                                       sampleFolder() / "model.pte", "--target_time_scale", "us"});
    CHECK(rows.where({{"event_name", "Method::execute"}}).column("method") ==
          std::vector<std::string>{"token_embedding", "prefill", "decode"});
    CHECK(rows.where({{"method", "token_embedding"}, {"op_types", "['aten.embedding.default']"}})
              .at(0)
              .number("avg (us)") > 0);
}

TEST_CASE("Counters are never shown as host time", "[inspector]") {
    const auto emptyCells = [](const CsvRows& rows, const std::string& column) {
        return rows.where({{column, ""}, {"is_delegated_op", "True"}}).size();
    };
    const std::filesystem::path dump = fixture("dumps/synthetic_qnn.etdp");
    const std::size_t asTime = emptyCells(inspectorTsv(dump), "avg (ms)");
    CHECK(asTime > 0);
    CHECK(emptyCells(inspectorTsv(dump, {"--source_time_scale", "cycles", "--target_time_scale", "cycles"}),
                     "avg (cycles)") < asTime);
}

TEST_CASE("The printed table is boxed, with its decimal points in line", "[inspector]") {
    const std::string text = cli({"inspector", "--etdump_path", fixture("convnet_xnnpack/etdump.etdp")}).out;
    CHECK(text.starts_with("╒════╤════════════════════╤"));
    CHECK_THAT(text, holds("│  0 │ Default            │ Method::init ") && holds("│  1.22243   │") &&
                         holds("│  0.0219    │"));
}

TEST_CASE("The printed table grows in proportion to the methods", "[inspector]") {
    const auto printed = [](int methods) {
        DumpWriter writer;
        for (int method = 0; method < methods; ++method) {
            const std::uint64_t start = 1'000'000'000'000 + 100 * static_cast<std::uint64_t>(method);
            const std::string kernel = "native_call_" + std::to_string(method);
            writer.add({.name = "Program::load_method", .start = start, .end = start + 9});
            writer.endBlock("Default");
            writer.add({.name = kernel, .instruction = 0, .start = start + 11, .end = start + 12});
            writer.add({.name = "Method::execute", .start = start + 10, .end = start + 20});
            writer.endBlock();
        }
        const ScratchFolder folder;
        writeFile(folder / "dump", writer.finish());
        return cli({"inspector", "--etdump_path", folder / "dump"}).out;
    };
    const std::string many = printed(400);
    CHECK(many.size() < 5 * printed(100).size());
    CHECK_THAT(many, holds("1000000039800, 1000000039900]"));
}

}  // namespace
}  // namespace etscope::test
