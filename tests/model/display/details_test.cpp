#include "model/display/details/details.h"

#include <algorithm>

#include "model/display/details/source_file.h"
#include "model/reports/report.h"
#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"
#include "model/store/profile.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

namespace fs = std::filesystem;

/// The values of a fact and of the nameless ones that continue it.
std::vector<std::string> valuesOf(const Details& details, std::string_view name) {
    std::vector<std::string> values;
    for (const FactGroup& group : details.groups) {
        bool continuing = false;
        for (const Fact& fact : group.facts) {
            continuing = fact.name == name || (continuing && fact.name == " ");
            if (continuing) {
                values.push_back(fact.link && fact.link->op ? fact.link->module.value_or("") : fact.value);
            }
        }
    }
    return values;
}

Details detailsOfOperatorIn(const Profile& profile, const std::string& method, const std::string& module) {
    const Filter filter{.method = method, .module = module};
    return describe(profile, filter, runReport("operators", profile, filter, Progress()).rows.at(0).subject,
                    Progress());
}

using Values = std::vector<std::string>;

TEST_CASE("A run that was timed whole is not described as overhead", "[details]") {
    const auto profile = openFixtures({"dumps/convnet_portable_whole_runs_only.etdp"});
    CHECK(valuesOf(describe(*profile, {.method = "method 1"}, {}, Progress()), "Overhead").empty());
    CHECK_THAT(detailsOfOperatorIn(*profile, "method 1", "").subtitle, holds("together"));
}

}  // namespace

TEST_CASE("With nothing selected, the costliest operators have their shapes and source lines", "[details]") {
    const auto profile = openFixtures({"convnet_portable"});
    const Details details = describe(*profile, {.method = "forward"}, {}, Progress());
    const auto group =
        std::ranges::find(details.groups, "Costliest operators, by mean time", &FactGroup::title);
    REQUIRE(group != details.groups.end());
    const Fact& first = group->facts.at(0);
    CHECK_THAT(first.aside, holds("1x8x32x32 8x8x3x3 8 → 1x8x32x32") && holds("\nmodels.py:"));
}

TEST_CASE("The details of every row agree with its report", "[details]") {
    const auto [bundle, report, narrowing] = GENERATE(table<const char*, std::string, Filter>(
        {{"delegate_map", "modules", {}},
         {"delegate_map", "modules", {.foldRepeats = true}},
         {"delegate_map", "module-classes", {}},
         {"delegate_map", "delegates", {}},
         {"convnet_xnnpack", "modules", {}},
         {"convnet_xnnpack", "modules", {.foldRepeats = true}},
         {"convnet_xnnpack", "modules", {.module = "blocks.3"}},
         {"convnet_xnnpack", "modules", {.backend = "XnnpackBackend"}},
         {"convnet_xnnpack", "module-classes", {}},
         {"convnet_xnnpack", "module-classes", {.module = "blocks.3"}},
         {"convnet_xnnpack", "delegates", {}}}));
    const auto profile = loadProfile({.paths = {fixture(bundle)}}, {});
    const char* column = report == "delegates" ? "per_run" : "total";
    Filter filter = narrowing;
    filter.method = "forward";
    filter.skip = 1;
    const Table table = runReport(report, *profile, filter, Progress());
    REQUIRE_FALSE(table.rows.empty());
    for (const Row& row : table.rows) {
        const Details details = describe(*profile, filter, row.subject, Progress());
        const std::string reported = briefText(table, row, table.columnIndex(column));
        CAPTURE(report, details.title, reported);
        CHECK((details.figures.empty() ? reported.ends_with("0") || reported.starts_with("fused into")
                                       : details.figures.front().value == reported));
    }
}

TEST_CASE("An operator inside a delegate has its origin, its neighbours and its line", "[details]") {
    const auto profile = loadProfile({.paths = {sampleFolder()}}, {});
    const Details down = detailsOfOperatorIn(*profile, "decode", "layers.0.ffn.down");
    CHECK(down.subtitle == "Operator inside XNNPACK");
    CHECK(down.samples.size() == 36);
    CHECK(valuesOf(down, "Original op") == Values{"aten.linear.default"});
    CHECK_THAT(valuesOf(down, "How found").at(0), holds("Inferred"));
    CHECK(valuesOf(down, "Producers") == Values{"layers.0.ffn"});
    CHECK(valuesOf(down, "Consumers") == Values{"layers.0"});
    REQUIRE_FALSE(down.frames.empty());
    CHECK(down.frames.front().line == 70);
    CHECK(std::ranges::is_partitioned(down.frames, isUsersOwn));
}

TEST_CASE("A selection is found in each report by what the report's rows are about", "[details]") {
    const auto profile = loadProfile({.paths = {sampleFolder()}}, {});
    const Filter filter{.method = "decode", .foldRepeats = true};
    Subject slice =
        runReport("operators", *profile, {.method = "decode", .module = "layers.1.ffn.up"}, Progress())
            .rows.at(0)
            .subject;
    slice.block = BlockId(8);
    const auto found = [&](const char* report) {
        const Table table = runReport(report, *profile, filter, Progress());
        const std::optional<std::size_t> row = rowFor(table, slice, &profile->catalog());
        return row ? table.rows[*row].subject : Subject{};
    };
    CHECK(found("operators").op == slice.op);
    CHECK(found("modules").module == "layers.*.ffn.up");
    CHECK(found("delegates").instruction == slice.instruction);
    CHECK(found("runs").block == slice.block);
    CHECK(found("module-classes") == Subject{});
}

TEST_CASE("Source is found by the end of its path, and a guess must have the recorded line", "[details]") {
    const ScratchFolder folder;
    fs::create_directories(folder / "net");
    writeFile(folder / "net/model.py", "import torch\r\n    return self.conv(x)\r\n");
    const std::vector<std::filesystem::path> folders{folder.path()};
    StackFrame frame{GENERATE("/home/ci/src/net/model.py", "C:\\src\\net\\model.py"), 2, "forward",
                     "return self.conv(x)"};
    CHECK(sourceFileName(frame) == "model.py");
    CHECK_FALSE(findSource(frame, {}, {}));

    const SourceFile guessed = findSource(frame, {}, folders).value_or(SourceFile{});
    CHECK(guessed.lines == Values{"import torch", "    return self.conv(x)"});
    CHECK_FALSE(guessed.changed);

    frame.line = GENERATE(0, 1, 3);
    CHECK_FALSE(findSource(frame, {}, folders));
    CHECK(findSource(frame, folders, {}).value_or(SourceFile{}).changed);
    frame.file = folder.path().string();
    CHECK_FALSE(findSource(frame, folders, {}));
}

}  // namespace etscope::test
