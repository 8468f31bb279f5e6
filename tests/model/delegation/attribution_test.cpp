// Compares the modules of events inside delegates with those traced in the backends themselves.
#include <map>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "model/base/module_path.h"
#include "model/reports/report.h"
#include "model/store/profile.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

std::vector<std::string> csvFields(const std::string& line) {
    std::vector<std::string> fields(1);
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '"' && !(quoted && line[at + 1] == '"')) {
            quoted = !quoted;
        } else if (line[at] == ',' && !quoted) {
            fields.emplace_back();
        } else if (line[at] != '\r') {
            fields.back() += line[at];
            at += line[at] == '"' ? 1 : 0;
        }
    }
    return fields;
}

struct Coverage {
    /// Of the events whose module is known, those in an ancestor of it.
    int vague = 0;
    /// The fraction of their time that is in exactly that module.
    double exactTime = 0;
};

/// Fails when an event is in a wrong module.
Coverage measureCoverage(const std::string& name, const std::vector<std::filesystem::path>& paths) {
    const Table table = runReport("operators", *loadProfile({paths}, {}), {});
    std::map<std::tuple<Cell, Cell, Cell>, const Row*> rows;
    for (const Row& row : table.rows) {
        rows[{table.cell(row, "method"), table.cell(row, "instruction"), table.cell(row, "delegate_id")}] =
            &row;
    }
    std::istringstream truth(readFile(fixture(name) / "expected/delegate_ops.csv"));
    std::string line;
    std::getline(truth, line);
    Coverage coverage;
    double knownTime = 0;
    while (std::getline(truth, line)) {
        CAPTURE(line);
        const std::vector<std::string> fields = csvFields(line);
        const Row& row = *rows.at({toCell(fields[0]), toCell(std::stoi(fields[1])), toCell(fields[2])});
        const auto& module = std::get<std::string>(table.cell(row, "module"));
        if (fields.back() != "?") {
            REQUIRE(moduleContains(module, fields.back()));
            const double time = numberIn(table.cell(row, "per_run")).value_or(0);
            knownTime += time;
            coverage.exactTime += module == fields.back() ? time : 0;
            coverage.vague += module == fields.back() ? 0 : 1;
        } else if (std::get<bool>(table.cell(row, "inserted"))) {
            REQUIRE(module.empty());
        }
    }
    coverage.exactTime /= knownTime;
    return coverage;
}

TEST_CASE("Events inside delegates reach their true modules", "[delegation]") {
    const std::string name =
        GENERATE("convnet_release_0_4", "convnet_release_0_7", "convnet_vulkan", "convnet_xnnpack",
                 "delegate_map", "llm_dynamic_forward", "mixed_xnnpack", "mobilenet_v3_int8", "residual_int8",
                 "vit_dynamic_int8", "xnnpack_operators");
    CAPTURE(name);
    // It has reshapes, and clamps, of several modules that the library merges into one operator.
    CHECK(measureCoverage(name, {fixture(name)}).vague == (name == "xnnpack_operators" ? 2 : 0));
    CHECK(measureCoverage(name, {fixture(name) / "etdump.etdp", fixture(name) / "etrecord.bin"}).exactTime >
          0.95);
}

TEST_CASE("Layers whose handles the backend dropped are found again", "[delegation]") {
    const auto moduleOf = [](std::string_view name, int instruction, std::string_view id) {
        const Table table = runReport("operators", *loadProfile({{fixture(name)}}, {}), {});
        for (const Row& row : table.rows) {
            if (table.cell(row, "instruction") == toCell(instruction) &&
                table.cell(row, "delegate_id") == toCell(id)) {
                return std::get<std::string>(table.cell(row, "module"));
            }
        }
        return std::string("no such event");
    };
    CHECK(moduleOf("convnet_release_0_4", 3, "Fully Connected (NC, F32) GEMM #1") == "head");
    CHECK(moduleOf("xnnpack_operators", 11, "Convolution (NHWC, F32) DWConv #1") == "a.4");
    CHECK(moduleOf("xnnpack_operators", 13, "Copy (NC, X32) #2") == "cat");
}

}  // namespace
}  // namespace etscope::test
