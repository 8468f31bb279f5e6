#include "model/queries/advice/advice.h"

#include <algorithm>
#include <set>

#include "model/display/details/details.h"
#include "model/reports/derived/merged_operators.h"
#include "model/reports/derived/operators_within.h"
#include "model/reports/report.h"
#include "model/reports/table/subjects.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

std::vector<Advice> adviceOf(const Profile& profile, const Filter& filter = {}) {
    return adviceFor(profile, *measure(profile, filter, Progress()).at(0), Progress());
}

std::set<std::string> causesOfAdvice(const Profile& profile) {
    const std::vector<std::string> causes = reportRows(profile, "advice").column("cause");
    return {causes.begin(), causes.end()};
}

/// Two calls that start with a conversion and end with a copy, and one kernel between them.
ScriptedDevice& runSplitByKernel(ScriptedDevice& device, std::uint64_t kernelTicks) {
    const ScriptedDevice::InnerTimes inner{{"Convert (NC, F32, QS8) #1", 100'000},
                                           {"Convolution (NHWC, F32) IGEMM #1", 300'000},
                                           {"Copy (NC, X32) #1", 50'000}};
    return device.delegate(0, 460'000, inner)
        .kernel(1, "cumsum.out", kernelTicks)
        .delegate(2, 460'000, inner)
        .endRun();
}

}  // namespace

TEST_CASE("The pieces of attention in all layers are one cause", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    const Filter decode{.method = "decode"};
    const CsvRow advice = reportRows(*profile, "advice", decode).only({{"cause", "attention"}});
    CsvRows pieces = reportRows(*profile, "fallbacks", decode)
                         .where({{"original_op", "aten.scaled_dot_product_attention.default"}});
    std::ranges::sort(pieces, {}, [](const CsvRow& row) { return row.number("instruction"); });
    std::string instructions;
    for (const CsvRow& piece : pieces) {
        instructions += (instructions.empty() ? "" : " ") + piece["instruction"];
    }
    CHECK(advice["instructions"] == instructions);
    CHECK(advice["code"] == "decomposed-op");
    CHECK(advice["title"] == "scaled_dot_product_attention is broken into 30 kernels on the CPU");
    CHECK(advice.number("per_run_ms") >= pieces.total("per_run_ms"));
    CHECK(advice["modules"] == "layers.*.attention");
    CHECK(advice["source"] == "/home/dev/project/models.py:58");
    CHECK_THAT(advice["remedy"], holds("\n\ndef attention("));
}

TEST_CASE("The copies back into a cache count towards its update", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    const Filter decode{.method = "decode"};
    const CsvRows kernels = reportRows(*profile, "fallbacks", decode);
    const CsvRow advice = reportRows(*profile, "advice", decode).only({{"cause", "buffer update"}});
    CHECK(std::ranges::count(advice["instructions"], ' ') + 1 == 8);
    CHECK(advice.number("per_run_ms") + 1e-9 >=
          kernels.where({{"op", "aten::index_put.out"}}).total("per_run_ms") +
              kernels.where({{"op", "aten::copy_"}}).total("per_run_ms"));
    CHECK_THAT(advice["remedy"], holds("run_reinplace_pass"));
}

TEST_CASE("No time is at stake twice", "[advice]") {
    const auto profile = openFixtures(
        {GENERATE("fallback_reasons", "vit_dynamic_int8", "mixed_xnnpack", "llm_dynamic_forward")});
    const auto workload = measure(*profile, {}, Progress()).at(0);
    std::set<OperatorId> counted;
    for (const Advice& advice : adviceOf(*profile)) {
        double mean = 0;
        for (const OperatorId op : advice.operators) {
            CHECK(counted.insert(op).second);
            mean += workload->find(op)->mean.count;
        }
        CHECK(advice.stake.value_or(Stake()).mean.count == Approx(mean));
    }
    CHECK_FALSE(counted.empty());
}

TEST_CASE("Code is offered only where it is sure to apply", "[advice]") {
    const CsvRows rows = reportRows(*openFixtures({"fallback_reasons"}), "advice");
    CHECK_THAT(rows.only({{"cause", "small power"}})["evidence"], holds("3"));
    // Padding first does not mend ceil_mode, and this weight depends on the input.
    for (const char* cause : {"avg_pool2d pool-ceil-mode", "conv2d weight-computed"}) {
        CHECK_THAT(rows.only({{"cause", cause}})["remedy"], holds("No tested change") && !holds("\n"));
    }
    CHECK_THAT(reportRows(*openFixtures({"half_silu"}), "advice").at(0)["remedy"], holds("No tested change"));
}

TEST_CASE("What a quantiser left over is told, with the conversions around it", "[advice]") {
    const CsvRows rows = reportRows(*openFixtures({"int8_leftovers"}), "advice");
    const CsvRow softmax = rows.only({{"cause", "softmax softmax-dim"}});
    CHECK_THAT(softmax["remedy"], holds("No tested change") && holds("gave wrong results"));
    CHECK_THAT(softmax["evidence"], holds("conversions at the boundaries of those calls"));
    const CsvRow layer = rows.only({{"code", "float-layer"}});
    CHECK(layer["title"] == "1 layer of a quantised model runs in float32");
    CHECK(layer["modules"] == "left_out");
    CHECK(rows.only({{"code", "no-op-kernels"}})["title"] ==
          "expand_copy changes nothing, yet runs as 2 kernels on the CPU");
}

TEST_CASE("A cheap kernel is charged the copies and conversions that face it, and not the method's own",
          "[advice]") {
    ScriptedDevice device;
    const std::vector<Advice> advice = adviceOf(*runSplitByKernel(device, 1000).profile());
    REQUIRE(advice.size() == 1);
    CHECK(advice[0].stake.value_or(Stake()).mean.count == 1000 + 50'000 + 100'000);
    CHECK_THAT(advice[0].evidence, holds("splits the graph into separate delegate calls once") &&
                                       holds("150,000 cycles (inferred)"));
    CHECK_THAT(advice[0].change, holds("Open the ETRecord"));
}

TEST_CASE("One slow run does not make a cause", "[advice]") {
    ScriptedDevice device;
    for (const std::uint64_t ticks : {10U, 10U, 9000U, 10U, 10U}) {
        device.delegate(0, 10'000).kernel(1, "cumsum.out", ticks).endRun();
    }
    CHECK(reportRows(*device.profile(), "advice").where({{"code", "refused-op"}}).empty());
}

TEST_CASE("Nothing delegated is told only of what a backend would speed up", "[advice]") {
    const CsvRow advice = reportRows(*openFixtures({"convnet_portable"}), "advice").at(0);
    CHECK(advice["code"] == "nothing-delegated");
    CHECK(advice.number("share") > 0.99);
    CHECK_THAT(advice["remedy"], holds("XnnpackPartitioner()"));
    CHECK(reportRows(*openFixtures({"convnet_portable/model.pte"}), "advice").only()["per_run_ms"].empty());
    for (const char* bundle : {"convnet_xnnpack", "cortex_m_linear", "control_flow"}) {
        CHECK_FALSE(causesOfAdvice(*openFixtures({bundle})).contains("nothing-delegated"));
    }
    CHECK_THAT(
        cli({"report", "advice", fixture("convnet_portable"), "--tick", "cycles", "--format", "csv"}).out,
        holds("microcontroller") && !holds("XnnpackPartitioner"));
}

TEST_CASE("Without a program, a method's advice does not come from another method's operators", "[advice]") {
    ScriptedDevice device;
    device.kernel(0, "convolution.out", 500'000).endRun();
    device.kernel(0, "relu.out", 500'000).endRun();
    if (GENERATE(false, true)) {
        device.delegate(0, 500'000).endRun();
    }
    const CsvRow advice = reportRows(*device.profile(), "advice").only();
    CHECK(advice["method"] == "method 1");
    CHECK(advice["code"] == "nothing-delegated");
}

TEST_CASE("A model with nothing to mend gets no advice", "[advice]") {
    CHECK(reportRows(*openFixtures({GENERATE("residual_int8", "convnet_vulkan")}), "advice", {.skip = 1})
              .empty());
}

TEST_CASE("Advice on the recording has no time, and goes when it is followed", "[advice]") {
    const auto profile = openFixtures({"convnet_vulkan"});
    const CsvRow cold = reportRows(*profile, "advice").only({{"code", "cold-first-run"}});
    CHECK(cold["per_run_ms"].empty());
    CHECK_THAT(cli({fixture("convnet_vulkan")}).out, holds("157 ms") && holds("--skip 1"));

    const auto logged = openFixtures({"tensors_fp32"});
    CHECK(adviceOf(*logged).front().code == kUntrustedRecording);
    CHECK(reportRows(*logged, "advice").column("code").front() == "nothing-delegated");
}

TEST_CASE("The overview and the HTML page open with the advice", "[advice]") {
    const ScratchFolder folder;
    REQUIRE(cli({"export", sampleFolder(), "--html", folder / "page.html"}).status == 0);
    for (const std::string& text : {cli({sampleFolder()}).out, readFile(folder / "page.html")}) {
        CHECK_THAT(text, holds("is broken into 30 kernels on the CPU") && holds("up to ") &&
                             holds("\n    if is_causal:\n"));
    }
}

TEST_CASE("Only the runs of a dump that logged tensors are said to be inflated", "[advice]") {
    const auto profile = openFixtures({"tensors_fp32/etdump.etdp", "control_flow/etdump.etdp"});
    std::set<std::string> logging;
    for (const Block& block : profile->blocks()) {
        if (block.kind == BlockKind::Run &&
            profile->catalog().files[block.file].path.find("tensors_fp32") != std::string::npos) {
            logging.insert(block.label);
        }
    }
    REQUIRE(logging.size() < profile->runGroups().size());
    CHECK(reportRows(*profile, "advice").where({{"cause", "tensor-logging"}}).column("method") ==
          std::vector(logging.begin(), logging.end()));
}

TEST_CASE("Fallbacks stand below their causes, and add up to them", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    const Filter filter{.method = "decode", .foldRepeats = GENERATE(false, true)};
    const Table tree = fallbacksByCause(*profile, filter, Progress()).table();
    const auto time = [&](const Row& row) { return numberIn(tree.cell(row, "per_run")).value_or(0); };
    std::size_t kernels = 0;
    for (auto cause = tree.rows.begin(); cause != tree.rows.end();) {
        const auto next =
            std::find_if(cause + 1, tree.rows.end(), [](const Row& row) { return row.depth == 0; });
        double below = 0;
        std::for_each(cause + 1, next, [&](const Row& row) { below += time(row); });
        CHECK(time(*cause) == Approx(below));
        kernels += cause->subject.operators.size();
        cause = next;
    }
    CHECK(kernels == reportRows(*profile, "fallbacks", filter).size());
    CHECK(tree.rows.front().subject.operators.size() == 30);
}

TEST_CASE("A cause says when the filter leaves only some of its kernels", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    const auto firstCause = [&](const std::string& words) {
        const Table tree =
            fallbacksByCause(*profile, {.method = "prefill", .text = words}, Progress()).table();
        const Row& cause = tree.rows.at(0);
        return std::pair(std::get<std::string>(tree.cell(cause, "op")), cause.subject.operators.size());
    };
    const std::string title = "scaled_dot_product_attention is broken into 30 kernels on the CPU";
    CHECK((firstCause("is broken") == std::pair(title, std::size_t{30})));
    CHECK((firstCause("layers.1 scaled_dot") ==
           std::pair(title + " (showing 15 of 30 kernels)", std::size_t{15})));
}

TEST_CASE("The operators of a module that the filter finds are listed", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    // Only the modules have the word, as their class: XNNPACK calls the operators Fully Connected.
    const Filter filter{
        .method = "prefill", .text = "attention linear", .foldRepeats = GENERATE(false, true)};
    REQUIRE(operatorListing(*profile, filter, Progress()).rows.empty());
    const Table listed = operatorsWithin(*profile, filter, {.module = ""}, Progress()).table();
    // Four projections in each of two layers.
    CHECK(listed.rows.size() == (filter.foldRepeats ? 4 : 8));
    for (const Row& row : listed.rows) {
        CHECK_THAT(std::get<std::string>(listed.cell(row, "op")), holds("Fully Connected"));
    }
}

TEST_CASE("A folded path finds the operators of every layer", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    CHECK(reportRows(*profile, "operators", {.method = "prefill", .text = "layers.*.attention.wq"}).size() ==
          2);
}

TEST_CASE("Folding adds up the operators of repeated layers", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    const Filter filter{.method = "decode", .text = "index_put", .foldRepeats = true};
    const Table folded = foldedOperators(*profile, filter, Progress()).table();
    // One line writes the keys, and another the values, in each of two layers.
    REQUIRE(folded.rows.size() == 2);
    double share = 0;
    for (const Row& row : folded.rows) {
        CHECK(folded.cell(row, "module") == Cell("layers.*.attention"));
        CHECK(folded.cell(row, "calls_per_run") == Cell(2.0));
        CHECK(folded.cell(row, "instruction") == Cell());
        share += numberIn(folded.cell(row, "share")).value_or(0);
    }
    CHECK(share == Approx(reportRows(*profile, "operators", filter).total("share")));
    // Scripts that give --fold keep getting each operator.
    CHECK(reportRows(*profile, "operators", filter).size() == 4);
}

TEST_CASE("Choosing advice selects its operators, their modules and their types", "[advice]") {
    const auto profile = openPaths({sampleFolder()});
    const Filter decode{.method = "decode"};
    const Advice advice = adviceOf(*profile, decode).front();
    const SelectedOperators selected(profile->catalog(), advice.subject);
    const Table operators = runReport("operators", *profile, decode, Progress());
    CHECK(std::ranges::count_if(operators.rows, [&](const Row& row) {
              return selected.holds(row.subject);
          }) == std::ssize(advice.operators));
    CHECK(selected.holds({.method = "decode", .module = "layers.*.attention"}));
    CHECK(selected.holds({.method = "decode", .opType = "aten::where.self_out"}));
    CHECK_FALSE(selected.holds({.method = "prefill", .opType = "aten::where.self_out"}));
    CHECK_FALSE(selected.holds({.method = "decode", .opType = "aten::index_put.out"}));
    const Details details = describe(*profile, decode, advice.subject, Progress());
    CHECK(details.title == advice.title);
    CHECK(details.groups.at(0).facts.at(0).value == advice.evidence);
}

}  // namespace etscope::test
