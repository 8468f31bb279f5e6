#include <algorithm>

#include "model/exports/exports.h"
#include "tests/model/reports/content_reports.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"

namespace etscope::test {
namespace {

NamedFiles eagerEntries() {
    return unzipped(readFile(fixture("eager_heads/eager_results.zip")));
}

std::string& eagerEntry(NamedFiles& entries, std::string_view name) {
    return std::ranges::find(entries, name, &NamedFiles::value_type::first)->second;
}

void replaceFirstIn(std::string& text, std::string_view old, std::string_view now) {
    text.replace(text.find(old), old.size(), now);
}

std::unique_ptr<Profile> openWithEagerEntries(const NamedFiles& entries) {
    const ScratchFolder folder;
    writeFile(folder / "eager.zip", zipped(entries));
    return openPaths({fixture("eager_heads/model.pte"), fixture("eager_heads/etrecord.bin"),
                      fixture("eager_heads/etdump.etdp"), folder / "eager.zip"});
}

TEST_CASE("Each layer's error is the one that PyTorch computes", "[eager]") {
    const auto profile = openFixtures({"eager_heads"});
    const CsvRows rows = reportRows(*profile, "layer-accuracy");
    const CsvRows expected = parseCsvRows(readFile(fixture("eager_heads/expected/errors.csv")));
    for (const auto& [name, row] : {std::pair("k", rows.only({{"module", "k"}})),
                                    std::pair("output", rows.only({{"op", "method output"}})),
                                    std::pair("output", reportRows(*profile, "accuracy").only())}) {
        for (const char* figure : {"mse", "snr_db", "cosine"}) {
            CHECK(row.number(figure) ==
                  Approx(expected.only({{"result", name}}).number(figure)).epsilon(1e-4));
        }
    }
    for (const char* sound : {"q", "v"}) {
        CHECK(rows.only({{"module", sound}}).number("snr_db") > 100);
    }
    CHECK(rows.where({{"inferred", "true"}}).size() == 3);
    CHECK(rows.only({{"largest_loss", "true"}})["module"] == "k");
    CHECK(reportRows(*profile, "layer-accuracy", {.module = "k"}).size() == 1);
}

TEST_CASE("The run that logged tensors is not among the timed ones", "[eager]") {
    const auto profile = openFixtures({"eager_heads"});
    const auto timed =
        openFixtures({"eager_heads/model.pte", "eager_heads/etrecord.bin", "eager_heads/etdump.etdp"});
    CHECK((reportRows(*profile, "runs") == reportRows(*timed, "runs")));
    CHECK_FALSE(diagnosticCodes(*profile).contains("tensor-logging"));
    CHECK(reportRows(*timed, "layer-accuracy").empty());
}

TEST_CASE("A session keeps the comparison with eager PyTorch", "[eager]") {
    const ScratchFolder folder;
    const auto profile = openFixtures({"eager_heads"});
    saveSession(*profile, {}, folder / "saved", Progress());
    const auto saved = openPaths({folder / "saved"});
    CHECK((reportRows(*saved, "layer-accuracy") == reportRows(*profile, "layer-accuracy")));
    CHECK_THAT(diagnosed(*saved, "eager-accuracy"), holds("Most accuracy is lost"));
}

TEST_CASE("Eager results are used only with their own program", "[eager]") {
    const auto other = openFixtures({"eager_heads/eager_results.zip", "convnet_xnnpack"});
    CHECK_THAT(diagnosed(*other, "file-skipped"), holds("belong to another program"));
    CHECK(reportRows(*other, "layer-accuracy").empty());
    CHECK_THAT(diagnosed(*openFixtures({"eager_heads/eager_results.zip", "eager_heads/etdump.etdp"}),
                         "file-skipped"),
               holds("without their program"));
    CHECK_THROWS_WITH(openFixtures({"eager_heads/eager_results.zip"}), holds("only eager PyTorch's results"));
}

TEST_CASE("No result is paired by its values unless all of its rivals are there", "[eager]") {
    NamedFiles entries = eagerEntries();
    replaceFirstIn(eagerEntry(entries, "0/index.json"), "aten_linear_default_1", "another");
    const auto profile = openWithEagerEntries(entries);
    CHECK(reportRows(*profile, "layer-accuracy").where({{"inferred", "true"}}).empty());
    CHECK_THAT(diagnosed(*profile, "eager-unpaired"), holds("Not compared: 3 logged results"));
}

TEST_CASE("The names of another stage's graph pair nothing", "[eager]") {
    NamedFiles entries = eagerEntries();
    replaceFirstIn(eagerEntry(entries, "0/index.json"), "\"edge\"", "\"after_transform\"");
    CHECK(reportRows(*openWithEagerEntries(entries), "layer-accuracy").only()["op"] == "method output");
}

TEST_CASE("Damaged eager results cost only the comparison", "[eager]") {
    NamedFiles entries = eagerEntries();
    SECTION("an entry is cut short") {
        std::string& entry = eagerEntry(
            entries, GENERATE("etscope_eager.json", "0/dump", "0/debug_buffer", "0/values", "0/index.json"));
        entry.resize(entry.size() / GENERATE(2, 1'000'000));
    }
    SECTION("an entry is missing") {
        entries.erase(entries.begin() + GENERATE(1, 2, 3, 4));
    }
    SECTION("a size is impossible") {
        replaceFirstIn(eagerEntry(entries, "0/index.json"), "[4,", GENERATE("[-4,", "[4611686018427387904,"));
    }
    SECTION("the method is another") {
        replaceFirstIn(eagerEntry(entries, "etscope_eager.json"), "forward", "decode");
    }
    SECTION("the version is later") {
        replaceFirstIn(eagerEntry(entries, "etscope_eager.json"), "\"version\": 1", "\"version\": 2");
    }
    const auto profile = openWithEagerEntries(entries);
    CHECK_THAT(diagnosed(*profile, "file-skipped"), holds("eager.zip"));
    CHECK(reportRows(*profile, "layer-accuracy").empty());
    CHECK(reportRows(*profile, "methods").only().number("runs") > 0);
}

}  // namespace
}  // namespace etscope::test
