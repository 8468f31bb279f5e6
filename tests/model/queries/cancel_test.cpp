#include "model/display/details/details.h"
#include "model/queries/compare/comparison.h"
#include "model/queries/findings/diagnose.h"
#include "model/queries/findings/findings.h"
#include "model/queries/time/module_times.h"
#include "model/queries/time/site_totals.h"
#include "model/reports/compare/comparison_table.h"
#include "model/reports/derived/inspector_table.h"
#include "model/reports/report.h"
#include "tests/support/catch.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

std::unique_ptr<Profile> thousandsOfRuns() {
    ScriptedDevice device;
    for (std::uint64_t run = 0; run < 3000; ++run) {
        device.kernel(0, "native_call_add.out", 100 + run).delegate(1, 900, {{"conv", run % 7}}).endRun();
    }
    return device.profile();
}

TEST_CASE("Measuring stops in the middle of a method, and keeps nothing of it", "[cancel]") {
    const auto profile = thousandsOfRuns();
    std::vector<double> reported;
    Progress progress([&](std::string_view /*stage*/, double fraction) {
        reported.push_back(fraction);
        progress.cancel();
    });
    const std::string report = GENERATE("operators", "modules", "diagnostics");
    CHECK_THROWS_AS(runReport(report, *profile, {.skip = 5}, progress), Cancelled);
    REQUIRE(reported.size() == 1);
    CHECK(reported.front() < 0.5);

    const auto undisturbed = thousandsOfRuns();
    CHECK(reportRows(*profile, "operators") == reportRows(*undisturbed, "operators"));
    CHECK(reportRows(*profile, report, {.skip = 5}) == reportRows(*undisturbed, report, {.skip = 5}));
}

TEST_CASE("Every query heeds a cancellation, also once the runs are measured", "[cancel]") {
    const auto profile = openFixtures({"convnet_xnnpack"});
    const auto workload = measure(*profile, {}, Progress()).at(0);
    const Comparison comparison = compareProfiles(*profile, {}, *profile, {}, Progress());
    Progress stopped;
    stopped.cancel();

    for (const Report& report : allReports()) {
        CAPTURE(report.name);
        CHECK_THROWS_AS(runReport(report.name, *profile, {}, stopped), Cancelled);
    }
    CHECK_THROWS_AS(reportNamed("events").build(*profile, {}, stopped), Cancelled);
    CHECK_THROWS_AS(moduleTimes(*profile, workload, {}, stopped), Cancelled);
    CHECK_THROWS_AS(siteTotals(*profile, *workload, SiteRole::Phase, stopped), Cancelled);
    CHECK_THROWS_AS(diagnose(*profile, {}, stopped), Cancelled);
    CHECK_THROWS_AS(findings(*profile, {}, stopped), Cancelled);
    CHECK_THROWS_AS(describe(*profile, {}, Subject(), stopped), Cancelled);
    CHECK_THROWS_AS(inspectorTable(*profile, stopped), Cancelled);
    CHECK_THROWS_AS(compareProfiles(*profile, {}, *profile, {}, stopped), Cancelled);
    CHECK_THROWS_AS(comparisonTable(comparison, CompareLevel::Operators, {}, 0.1, stopped), Cancelled);
    CHECK(reportRows(*profile, "modules") == reportRows(*openFixtures({"convnet_xnnpack"}), "modules"));
}

}  // namespace
}  // namespace etscope::test
