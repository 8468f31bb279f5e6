#include "model/reports/compare/compare_tensors.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

CliRun compareWithFloatNorms(const char* build, const char* format = "csv") {
    return cli(
        {"compare", "tensors", "--base", fixture("norms_fp32"), "--new", fixture(build), "--format", format});
}

TEST_CASE("Integers are dequantised, and a layer is held against the batch norm folded into it",
          "[accuracy]") {
    const CsvRows rows = parseCsvRows(compareWithFloatNorms("norms_int8").out);
    CHECK(rows.column("module") == std::vector<std::string>{"act", "conv2", ""});
    CHECK(rows[0]["dtype"] == "int8");
    CHECK(rows[0].number("snr_db") > 40);
    CHECK_THAT(rows[1]["base_op"], holds("batch_norm"));
    // As PyTorch gives it for the two models in eager mode.
    CHECK(rows[1].number("snr_db") == Approx(47.478).margin(0.05));

    const TensorComparison swapped =
        compareTensors(*openFixtures({"norms_int8"}), *openFixtures({"norms_fp32"}), {}, Progress());
    CHECK(swapped.table.rows.at(1).subject.module == "bn2");
    CHECK(numberIn(swapped.table.cell(swapped.table.rows[0], "mse")) == Approx(rows[0].number("mse")));
}

TEST_CASE("A comparison names the layers where most is lost, and counts what it left out", "[accuracy]") {
    const CliRun run = compareWithFloatNorms("norms_int8", "table");
    CHECK_THAT(run.out, holds("Most accuracy is lost in conv1 and act, where the SNR is 45.4 dB."));
    CHECK_THAT(run.err, holds("3 pairs") && holds("4 passed as input to a delegate call") &&
                            holds("7 not logged by the new build") && holds("[unpaired-tensors]"));
    CHECK_THAT(compareWithFloatNorms("norms_int8").err, holds("[largest-loss]"));
    CHECK_THAT(compareWithFloatNorms("norms_fp32", "table").out, holds("No accuracy is lost"));
    CHECK(compareWithFloatNorms("norms_fp32", "table").err.empty());
}

TEST_CASE("Channels-last tensors compare with contiguous ones, and a whole call blames no one layer",
          "[accuracy]") {
    const CliRun run = compareWithFloatNorms("norms_channels_last");
    CHECK(parseCsvRows(run.out).only({{"module", "bn2"}}).number("snr_db") > 120);
    CHECK_THAT(run.err, holds("somewhere in the 5 layers from conv1 to bn2"));
}

TEST_CASE("Without a record, integers have no scale and meet no real numbers", "[accuracy]") {
    const auto bare =
        openFixtures({"norms_int8/model.pte", "norms_int8/etdump.etdp", "norms_int8/debug_buffer.bin"});
    const TensorComparison comparison = compareTensors(*openFixtures({"norms_fp32"}), *bare, {}, Progress());
    CHECK(comparison.table.rows.size() == 1);
    CHECK_THAT(comparison.verdicts.at(0), holds("at or before the method's output"));
    CHECK_THAT(comparison.unpaired.at(0), holds("3 quantised, with no per-tensor scale"));
}

}  // namespace
}  // namespace etscope::test
