#include <functional>
#include <random>

#include "model/queries/findings/findings.h"
#include "model/reports/compare/comparison_table.h"
#include "model/reports/derived/rankings.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

constexpr int kKernelsOfNoisyModel = 24;

/// Each kernel takes what `ticks` says for its run and position, and up to 5% more.
std::unique_ptr<Profile> jitteryRuns(const std::function<int(int run, int kernel)>& ticks, int runs = 40) {
    std::mt19937 random(static_cast<unsigned>(runs));
    ScriptedDevice device;
    for (int run = 0; run < runs; ++run) {
        for (int kernel = 0; kernel < kKernelsOfNoisyModel; ++kernel) {
            const auto time = static_cast<std::uint64_t>(ticks(run, kernel));
            device.kernel(kernel, kernel == 0 ? "linear.out" : "add.out",
                          time + time * (random() % 50) / 1000);
        }
        device.endRun();
    }
    return device.profile();
}

/// Another process takes over for a while in every `period`th run, each time in another kernel.
std::unique_ptr<Profile> interruptedRuns(int period) {
    return jitteryRuns([period](int run, int kernel) {
        const bool stalls = run % period == 0 && kernel == 1 + run % (kKernelsOfNoisyModel - 1);
        return (kernel == 0 ? 30'000 : 1000) + (stalls ? 2'000'000 : 0);
    });
}

bool isCalledNoisy(const Profile& profile) {
    return diagnosticCodes(profile).contains("noisy-runs");
}

TEST_CASE("Stalls that wander from operator to operator are noise, and no second workload", "[noise]") {
    const std::set<std::string> codes = diagnosticCodes(*interruptedRuns(GENERATE(1, 2, 4, 8)));
    CHECK(codes.contains("noisy-runs"));
    CHECK_FALSE(codes.contains("several-workloads"));
}

TEST_CASE("Work that varies is no noise", "[noise]") {
    const int runs = GENERATE(5, 6, 12, 41, 200);
    // A cold start.
    CHECK_FALSE(isCalledNoisy(
        *jitteryRuns([](int run, int kernel) { return run == 0 ? 9000 * (kernel + 1) : 1000; }, runs)));
    // Attention over a cache that grows, in one layer, in three, and quadratically.
    for (const int spacing : {24, 8}) {
        CHECK_FALSE(isCalledNoisy(*jitteryRuns(
            [spacing](int run, int kernel) { return 1000 + (kernel % spacing == 0 ? 5000 * run * run : 0); },
            runs)));
    }
    // Prompts of several lengths among decodes, each kernel growing at its own rate.
    for (const int period : {2, 3, 5}) {
        CHECK_FALSE(isCalledNoisy(*jitteryRuns(
            [period](int run, int kernel) {
                return 1000 + (run % period == 0 ? 900 * (run % 7 + 1) * (kernel % 6) : 0);
            },
            runs)));
    }
    // One interruption.
    CHECK_FALSE(isCalledNoisy(
        *jitteryRuns([](int run, int kernel) { return run == 3 && kernel == 5 ? 9'000'000 : 1000; }, runs)));
}

TEST_CASE("Branches that take turns are no noise", "[noise]") {
    ScriptedDevice device;
    for (int run = 0; run < 40; ++run) {
        device.jump(0).kernel(1 + run % 4, "mm.out", 9000).kernel(5, "add.out", 100).endRun();
    }
    const auto profile = device.profile();
    profile->assign(Assignment::parse("forward=0-39"));
    CHECK_FALSE(isCalledNoisy(*profile));
}

TEST_CASE("The quiet recordings are not called noisy", "[noise]") {
    for (const auto& entry : std::filesystem::directory_iterator(fixture(""))) {
        if (std::filesystem::exists(entry.path() / "etdump.etdp")) {
            INFO(entry.path());
            CHECK_FALSE(isCalledNoisy(*openPaths({entry.path()})));
        }
    }
}

TEST_CASE("An interrupted operator leads neither the ranking nor the findings", "[noise]") {
    const auto profile = interruptedRuns(4);
    REQUIRE(reportRows(*profile, "operators").at(0)["op"] == "add.out");
    const Table ranking = costliestOperators(*profile, {.top = 1}, Progress());
    REQUIRE(ranking.rows.size() == 1);
    CHECK(ranking.cell(ranking.rows[0], "op") == Cell("linear.out"));
    CHECK(numberIn(ranking.cell(ranking.rows[0], "share")).value_or(0) == Approx(30.0 / 53).epsilon(0.03));
    CHECK_THAT(findings(*profile, {}, Progress()).back().text, holds("operator is linear.out"));
}

TEST_CASE("A comparison with a noisy side says that it cannot tell", "[noise]") {
    const auto quiet = jitteryRuns([](int /*run*/, int kernel) { return kernel == 0 ? 30'000 : 1000; });
    const auto busy = interruptedRuns(1);
    const bool baseIsBusy = GENERATE(false, true);
    const Comparison comparison =
        compareProfiles(baseIsBusy ? *busy : *quiet, {}, baseIsBusy ? *quiet : *busy, {}, Progress());
    const Table table = comparisonTable(comparison, CompareLevel::Methods, {}, 0.05, Progress());
    CHECK(table.cell(table.rows.at(0), "significant") == Cell());
    CHECK_THAT(describe(comparison.methods.at(0), comparison.scale), holds("too noisy to tell"));
    REQUIRE(std::ranges::count(comparison.diagnostics, "noisy-runs", &Diagnostic::code) == 1);
    CHECK_THAT(std::ranges::find(comparison.diagnostics, "noisy-runs", &Diagnostic::code)->cause,
               holds(baseIsBusy ? "base build" : "new build") && holds("cannot tell"));
}

}  // namespace
}  // namespace etscope::test
