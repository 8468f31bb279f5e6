#include <algorithm>
#include <chrono>

#include "model/base/module_path.h"
#include "model/display/charts/treemap.h"
#include "model/reports/derived/size_tree.h"
#include "tests/model/reports/content_reports.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"

namespace etscope::test {
namespace {

constexpr std::size_t kTiedTableBytes = std::size_t{256} * 32 * 4;

/// The tied model's program, with one byte changed at this place in the embedding's copy.
std::string withChangedEmbedding(std::size_t at) {
    const CliRun run = cli({"sql", "SELECT offset FROM et_weight WHERE part = 'constants' AND bytes > 9999",
                            fixture("tied_embedding"), "--format", "csv"});
    std::string program = readFile(fixture("tied_embedding/model.pte"));
    ++program.at(std::stoul(parseCsvRows(run.out).only()["offset"]) + at);
    return program;
}

TEST_CASE("Each parameter is found under its own module, whatever stores it", "[weights]") {
    const std::string bundle = GENERATE("convnet_portable", "convnet_xnnpack", "convnet_vulkan",
                                        "convnet_release_0_4", "convnet_release_0_7");
    INFO(bundle);
    const CsvRows weights = reportRows(*openFixtures({bundle}), "weights");
    double named = 0;
    for (const CsvRow& row : weights) {
        if (row["name"].ends_with(".weight") || row["name"].ends_with(".bias")) {
            CHECK(row["module"] == parentPath(row["name"]));
            CHECK(row["dtype"] == "float32");
            named += row.number("bytes");
        }
    }
    CHECK(named > 0.9 * weights.total("bytes"));
}

TEST_CASE("A delegate's weights have the model's names and shapes, and their stored types", "[weights]") {
    const auto tied = openFixtures({"tied_embedding"});
    const CsvRow bias = reportRows(*tied, "weights").only({{"name", "mix.bias"}, {"role", "bias"}});
    CHECK(bias["shape"] == "32");
    CHECK(reportRows(*tied, "size-items").only({{"name", bias["key"]}})["weight"] == "mix.bias");

    const CsvRows packed = reportRows(*openFixtures({"int4_linears"}), "weights", {.module = "k"});
    CHECK(packed.only({{"role", "weight"}})["dtype"] == "qint4");
    CHECK(packed.only({{"role", "scales"}})["dtype"] == "bfloat16");
    CHECK(reportRows(*openFixtures({"llm_int4_cache"}), "weights").only({{"dtype", "uint8"}})["name"] ==
          "embed.parametrizations.weight.original0");

    const CsvRows unnamed = reportRows(*openFixtures({"tied_embedding/model.pte"}), "weights");
    CHECK(unnamed.only({{"bytes", "4096"}, {"module", ""}, {"name", ""}})["shape"] == "32x32");
}

TEST_CASE("A module's weights count shared bytes once, and are empty where unknown", "[weights]") {
    const auto weightOf = [](const std::string& input, const std::string& module) {
        return reportRows(*openFixtures({input}), "modules").only({{"module", module}})["weight_bytes"];
    };
    CHECK(weightOf("tied_embedding", "mix") == "4224");
    CHECK(weightOf("tied_embedding", "") == std::to_string(2 * kTiedTableBytes + 4224));
    CHECK(weightOf("tied_embedding_shared", "head") == std::to_string(kTiedTableBytes));
    CHECK(weightOf("tied_embedding_shared", "embed") == std::to_string(kTiedTableBytes));
    CHECK(weightOf("tied_embedding_shared", "") == std::to_string(kTiedTableBytes + 4224));
    CHECK(weightOf("tied_embedding/etrecord.bin", "mix").empty());

    const auto opaque = openFixtures({"openvino_opaque"});
    CHECK(reportRows(*opaque, "weights").front()["role"] == "blob");
    CHECK(runReport("modules", *opaque, {}, Progress()).hasMark(Mark::Kind::Estimated));
    CHECK_FALSE(reportRows(*opaque, "modules").where({{"weight_bytes", ""}}).empty());
}

TEST_CASE("A delegate's external weights are named, or listed without a file", "[weights]") {
    CHECK(reportRows(*openFixtures({"tied_embedding_shared"}), "external-weights")
              .only({{"weight", "mix.weight"}})["module"] == "mix");
    const auto lacking =
        openFixtures({"tied_embedding_shared/model.pte", "tied_embedding_shared/etrecord.bin"});
    CHECK(reportRows(*lacking, "weights").only({{"name", "mix.weight"}, {"file", ""}})["bytes"] == "4096");
}

TEST_CASE("Duplicates are sampled at load, and compared whole on request", "[weights]") {
    const ScratchFolder folder;
    const auto duplicatesWith = [&](const std::string& program) {
        writeFile(folder / "model.pte", program);
        return reportRows(*openPaths({folder / "model.pte", fixture("tied_embedding/etrecord.bin")}),
                          "duplicate-weights");
    };
    const CsvRow tied = duplicatesWith(readFile(fixture("tied_embedding/model.pte"))).only();
    CHECK(std::set{tied["module"], tied["same_as_module"]} == std::set<std::string>{"embed", "head"});
    CHECK(tied["equal"] == "true");
    CHECK(tied["same_name"] == "true");

    // Byte 1000 lies between two samples, and byte 0 in one.
    CHECK(duplicatesWith(withChangedEmbedding(1000)).only()["equal"] == "false");
    CHECK_FALSE(
        reportRows(*openPaths({folder.path()}), "weights").only({{"part", "constants"}})["same_as"].empty());
    CHECK(duplicatesWith(withChangedEmbedding(0)).only({{"same_name", "true"}})["equal"] == "false");
    CHECK(reportRows(*openPaths({folder.path()}), "duplicate-weights").empty());
    CHECK(reportRows(*openFixtures({"tied_embedding_shared"}), "duplicate-weights").empty());
}

TEST_CASE("Weights are compared in zips, with progress, and a session keeps the result", "[weights]") {
    const ScratchFolder folder;
    writeFile(folder / "b.zip", zipped({{"model.pte", readFile(fixture("tied_embedding/model.pte"))}},
                                       GENERATE(Packing::Stored, Packing::Deflated)));
    const auto profile = openPaths({folder / "b.zip"});
    double compared = 0;
    const Progress progress([&](std::string_view stage, double fraction) {
        compared = stage == "Comparing weights" ? fraction : compared;
    });
    runReport("weights", *profile, {}, progress);
    CHECK(compared == 0);
    CHECK(columnOf<bool>(runReport("duplicate-weights", *profile, {}, progress), "equal") ==
          std::vector{true});
    CHECK(compared == 1);

    REQUIRE(cli({"export", folder / "b.zip", "--session", folder / "saved"}).status == 0);
    for (const char* report : {"weights", "duplicate-weights", "size-items", "modules"}) {
        CHECK(reportRows(*openPaths({folder / "saved"}), report) == reportRows(*profile, report));
    }
}

TEST_CASE("Weights of a file that has changed are not compared", "[weights]") {
    const ScratchFolder folder;
    writeFile(folder / "model.pte", withChangedEmbedding(1000));
    std::filesystem::last_write_time(
        folder / "model.pte", std::filesystem::last_write_time(folder / "model.pte") - std::chrono::hours(1));
    const auto profile = openPaths({folder.path()});
    writeFile(folder / "model.pte", readFile(fixture("tied_embedding/model.pte")));
    CHECK(reportRows(*profile, "duplicate-weights").only()["equal"].empty());
}

TEST_CASE("The advice on a duplicate says what was compared, and goes once it is followed", "[weights]") {
    const auto adviceOn = [](std::initializer_list<std::string_view> inputs) {
        return reportRows(*openFixtures(inputs), "advice").where({{"code", "duplicate-weights"}});
    };
    const CsvRow tied = adviceOn({"tied_embedding"}).only();
    CHECK_THAT(tied["title"], holds("is stored twice: 32.0 KiB, 44.8%"));
    CHECK_THAT(tied["evidence"], holds("both of them head.weight") && holds("Samples of 8.00 KiB"));
    CHECK_THAT(tied["remedy"], holds("external_constants="));
    CHECK_THAT(adviceOn({"tied_embedding/model.pte"}).only()["title"], holds("seems to be"));
    CHECK(adviceOn({"tied_embedding_shared"}).empty());
}

TEST_CASE("The size tree holds each byte once", "[weights]") {
    const std::string bundle =
        GENERATE("tied_embedding", "convnet_release_0_4", "twin_methods", "openvino_opaque");
    const SizeArrangement arrangement = GENERATE(SizeArrangement::ByModule, SizeArrangement::ByPart);
    const SizeTree tree = sizeTree(*openFixtures({bundle}), arrangement, {}, Progress());
    CHECK(tree.nodes.front().bytes == std::ssize(readFile(fixture(bundle + "/model.pte"))));
    for (const SizeNode& node : tree.nodes) {
        std::int64_t below = 0;
        for (const std::size_t child : node.children) {
            below += tree.nodes[child].bytes;
        }
        CHECK((node.children.empty() || below == node.bytes));
    }
}

TEST_CASE("A treemap's boxes are in proportion, and close to square", "[weights]") {
    const std::vector<double> sizes{9, 8, 8, 5, 4, 3, 2, 1};
    const std::vector<TreemapBox> boxes = squarify(sizes, {10, 20, 80, 50});
    REQUIRE(boxes.size() == sizes.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const TreemapBox& box = boxes[index];
        CHECK(box.width * box.height == Approx(sizes[index] * 100));
        CHECK(std::max(box.width / box.height, box.height / box.width) < 3);
    }
    CHECK(boxes.back().left + boxes.back().width == Approx(90));
    CHECK(boxes.back().top + boxes.back().height == Approx(70));
}

}  // namespace
}  // namespace etscope::test
