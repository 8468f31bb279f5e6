#include <algorithm>
#include <map>

#include "model/base/statistics.h"
#include "model/display/charts/flame.h"
#include "model/queries/runs/assignment_options.h"
#include "model/queries/runs/notable_runs.h"
#include "model/queries/time/execution_strip.h"
#include "model/reports/derived/flame_tree.h"
#include "model/reports/derived/method_comparison.h"
#include "model/reports/derived/rankings.h"
#include "model/reports/derived/run_excess.h"
#include "model/reports/report.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope {
namespace {

double columnSum(const Table& table, std::string_view column) {
    double total = 0;
    for (const Row& row : table.rows) {
        total += numberIn(table.cell(row, column)).value_or(0);
    }
    return total;
}

TEST_CASE("Backends, the strip and the reach of delegates all add up to the run", "[summary]") {
    const auto profile =
        loadProfile({{test::fixture(GENERATE("convnet_xnnpack", "convnet_vulkan", "delegate_map"))}}, {});
    const auto workload = measure(*profile, {}, Progress()).at(0);
    std::map<OperatorKind, double> parts;
    for (const TimePart& part : timeByBackend(profile->catalog(), *workload)) {
        parts[part.kind] += part.mean.count;
    }
    double steps = 0;
    for (const StripStep& step : executionStrip(profile->catalog(), *workload)) {
        steps += step.mean.count;
    }
    CHECK(steps == Approx(parts[OperatorKind::Delegate] + parts[OperatorKind::Kernel]));
    CHECK(steps + parts[OperatorKind::Overhead] == Approx(workload->mean.count));
    const DelegateReach reach = reachOfDelegates(profile->catalog(), *workload);
    CHECK(reach.total().count == Approx(parts[OperatorKind::Delegate]));
    CHECK(reach.inModules.count > 0);
}

TEST_CASE("In the flame graph, a module is as wide as the modules and operators below it", "[summary]") {
    const auto profile = loadProfile({{test::sampleFolder()}}, {});
    const Filter filter{.method = "decode", .foldRepeats = GENERATE(false, true)};
    const Listing tree = flameTree(*profile, filter, Progress()).listing;
    const std::vector<FlameBox> boxes = layOutFlame(tree, "per_run");
    std::map<std::size_t, double> filledTo;
    for (const FlameBox& box : boxes) {
        filledTo[box.parent.value_or(boxes.size())] = box.to;
    }
    for (std::size_t box = 0; box < boxes.size(); ++box) {
        const bool isOperator = tree.subject(boxes[box].row).op.has_value();
        CHECK(filledTo[box] == Approx(isOperator ? 0 : boxes[box].to));
    }
    CHECK(boxes.at(0).to == Approx(measure(*profile, filter, Progress()).at(0)->mean.count));
}

TEST_CASE("The flame graph's search finds what the tables list, by a shape too", "[summary]") {
    const auto profile = loadProfile({{test::sampleFolder()}}, {});
    const FlameTree flame = flameTree(*profile, {.method = "decode", .text = "256x64"}, Progress());
    std::vector<std::optional<std::string>> found;
    for (std::size_t row = 0; row < flame.found.size(); ++row) {
        if (flame.found[row]) {
            found.push_back(flame.listing.subject(row).module);
        }
    }
    CHECK(found == std::vector<std::optional<std::string>>{"output"});
}

TEST_CASE("The strip has a fallback between its two calls, timed or not", "[summary]") {
    const auto profile =
        loadProfile({{test::fixture(GENERATE("convnet_xnnpack", "convnet_xnnpack/model.pte"))}}, {});
    std::vector<OperatorKind> kinds;
    for (const StripStep& step :
         executionStrip(profile->catalog(), *measure(*profile, {}, Progress()).at(0))) {
        kinds.push_back(profile->catalog().operators[step.op].kind);
    }
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
    CHECK(kinds == std::vector{OperatorKind::Delegate, OperatorKind::Kernel, OperatorKind::Delegate});
}

TEST_CASE("A run's operators add up to that run, even when the filter leaves it out", "[summary]") {
    const auto profile = loadProfile({{test::fixture("convnet_vulkan")}}, {});
    const RunGroup runs = groupRuns(*profile, {}).at(0);
    REQUIRE(slowestRun(runs) == runs.runs.front());
    CHECK(fractional(profile->blocks()[typicalRun(runs).value_or(BlockId())].total.value_or(Ticks{})) ==
          median(runs.totals));

    const BlockSet onlyFirst(runs.runs.front(), runs.runs.front());
    for (const Filter& filter : {Filter{}, Filter{.skip = 1}, Filter{.runs = onlyFirst}}) {
        const Table table = runExcess(*profile, filter, runs.runs.front(), Progress()).table();
        CHECK(columnSum(table, "per_run") == fractional(runs.totals.front()).count);
        CHECK(columnSum(table, "excess") > median(runs.totals).count);
    }
    CHECK(runExcess(*profile, {}, BlockId(0), Progress()).rows.empty());
}

TEST_CASE("The steady state leaves out the first run once, and loads without a method stay apart",
          "[summary]") {
    const auto profile = loadProfile({{test::sampleFolder()}}, {});
    const RunGroup decode = groupRuns(*profile, {.method = "decode"}).at(0);
    const MethodComparison comparison =
        compareMethods(*profile, {.method = "prefill", .skip = GENERATE(0U, 1U)}, Progress());
    REQUIRE(comparison.table.rows.size() == 3);
    const auto figures = std::ranges::find(comparison.methods, "decode", &MethodFigures::label);
    CHECK(figures->steady == median(std::span(decode.totals).subspan(1)));
    CHECK_FALSE(figures->loading);
    CHECK(comparison.anonymousLoads == 3);
    CHECK(columnSum(comparison.table, "share") == Approx(1));
}

TEST_CASE("The only method owns its load", "[summary]") {
    const auto profile = loadProfile({{test::fixture("convnet_xnnpack")}}, {});
    const MethodComparison comparison = compareMethods(*profile, {}, Progress());
    CHECK(comparison.methods.at(0).loading == profile->blocks()[BlockId(0)].total);
    CHECK(comparison.anonymousLoads == 0);
}

TEST_CASE("The ranking of modules counts no time twice", "[summary]") {
    const auto profile = loadProfile({{test::fixture("convnet_portable")}}, {});
    const Table ranking = costliestModules(*profile, {}, Progress());
    CHECK(columnSum(ranking, "share") <= 1);
    CHECK(columnSum(ranking, "share") > 0.9);
    CHECK(costliestModules(*profile, {.top = 2}, Progress()).rows.size() == 2);
}

TEST_CASE("Ambiguous runs are offered the methods that fit, and none is chosen", "[summary]") {
    const AssignmentOptions options =
        assignmentOptions(*loadProfile({{test::fixture("twin_methods")}}, {}), "large|small");
    CHECK(std::ranges::is_permutation(options.methods, std::vector<std::string>{"large", "small"}));
    CHECK(options.current.empty());
}

}  // namespace
}  // namespace etscope
