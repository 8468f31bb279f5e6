// Compares the modules of events inside delegates with those traced in the backends themselves.
#include <map>
#include <string>
#include <tuple>

#include "model/base/module_path.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

/// How many events are in a mere ancestor of their true module. Fails when one is in a wrong module.
int vagueEvents(const Profile& profile, const CsvRows& truth) {
    const auto key = [](const CsvRow& row) {
        return std::tuple(row["method"], row["instruction"], row["delegate_id"]);
    };
    std::map<std::tuple<std::string, std::string, std::string>, CsvRow> rows;
    for (const CsvRow& row : reportRows(profile, "operators")) {
        rows[key(row)] = row;
    }
    int vague = 0;
    for (const CsvRow& event : truth) {
        CAPTURE(event["instruction"], event["delegate_id"]);
        const CsvRow& row = rows.at(key(event));
        if (event["module"] != "?") {
            REQUIRE(moduleContains(row["module"], event["module"]));
            vague += row["module"] == event["module"] ? 0 : 1;
        } else if (row["inserted"] == "true") {
            REQUIRE(row["module"].empty());
        }
    }
    return vague;
}

struct CoverageCase {
    std::string name;
    int vague = 0;
    int vagueWithoutProgram = 0;
};

TEST_CASE("Events inside delegates reach their true modules", "[delegation]") {
    const CoverageCase bundle = GENERATE(values<CoverageCase>({
        {"convnet_release_0_4"},
        {"convnet_release_0_7", 0, 1},
        {"convnet_vulkan"},
        {"convnet_xnnpack"},
        {"delegate_map"},
        {"llm_dynamic_forward"},
        {"mixed_xnnpack"},
        {"mobilenet_v3_int8", 0, 1},
        {"residual_int8", 0, 6},
        {"vit_dynamic_int8"},
        // It has reshapes, and clamps, of several modules that the library merges into one operator.
        {"xnnpack_operators", 2, 2},
    }));
    CAPTURE(bundle.name);
    const std::filesystem::path folder = fixture(bundle.name);
    const CsvRows truth = parseCsvRows(readFile(folder / "expected/delegate_ops.csv"));
    REQUIRE_FALSE(truth.empty());
    CHECK(vagueEvents(*openPaths({folder}), truth) == bundle.vague);
    CHECK(vagueEvents(*openPaths({folder / "etdump.etdp", folder / "etrecord.bin"}), truth) ==
          bundle.vagueWithoutProgram);
}

TEST_CASE("Layers whose handles the backend dropped are found again", "[delegation]") {
    const CsvRows old = reportRows(*openFixtures({"convnet_release_0_4"}), "operators");
    CHECK(old.only({{"delegate_id", "Fully Connected (NC, F32) GEMM #1"}})["module"] == "head");

    const CsvRows rows = reportRows(*openFixtures({"xnnpack_operators"}), "operators");
    CHECK(rows.only({{"instruction", "11"},
                     {"delegate_id", "Convolution (NHWC, F32) DWConv #1"}})["module"] == "a.4");
    CHECK(rows.only({{"delegate_id", "Copy (NC, X32) #2"}})["module"] == "cat");
}

}  // namespace
}  // namespace etscope::test
