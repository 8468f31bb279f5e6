#include <random>

#include "model/base/module_path.h"
#include "model/queries/time/workload.h"
#include "tests/support/catch.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

constexpr int kGeneratedInstructions = 8;

/// Odd instructions are delegate calls whose two events are mapped to random modules.
RecordedMethod generatedRecord(std::mt19937& random) {
    const std::array paths{"", "a", "a.1", "a.10", "a.1.x", "b.y"};
    RecordedMethod method{.name = "forward"};
    const auto node = [&] {
        const DebugHandle handle(method.graph.nodes.size());
        method.graph.nodes.add({.op = "aten.add.Tensor",
                                .handle = handle,
                                .moduleStack = method.graph.moduleStacks.add(
                                    {method.graph.moduleFrames.add({paths[random() % paths.size()]})})});
        return handle;
    };
    for (int id = 0; id < kGeneratedInstructions; id += 2) {
        method.instructions[InstructionId(id)] = {.handles = {node()}};
        const std::vector handles{node(), node(), node()};
        method.instructions[InstructionId(id + 1)] = {
            true, handles, "Made", {{"p", {handles[0]}}, {"q", {handles[1], handles[2]}}}};
    }
    return method;
}

/// Kernels repeat as in a loop, some log no event of their own, and some calls are shorter than their
/// insides.
void runAtRandom(ScriptedDevice& device, std::mt19937& random) {
    for (int id = 0; id < kGeneratedInstructions; id += 2) {
        for (auto repeats = 1 + random() % 2; repeats > 0; --repeats) {
            device.wait(random() % 9).kernel(id, id == 2 ? "" : "add.out", random() % 500, random() % 20);
        }
        device.delegate(id + 1, 100 + random() % 400, {{"p", random() % 100}, {"q", random() % 100}});
    }
    device.endRun();
}

void checkSums(const Profile& profile, const Filter& filter, const std::string& unit) {
    const CsvRow method = reportRows(profile, "methods", filter).only();
    const Approx mean = Approx(method.number("mean" + unit)).epsilon(1e-9);
    CHECK(method.number("delegate" + unit) + method.number("kernel" + unit) +
              method.number("overhead" + unit) ==
          mean);
    CHECK(reportRows(profile, "op-types", filter).total("per_run" + unit) == mean);
    CHECK(reportRows(profile, "delegates", filter).total("per_run" + unit) ==
          Approx(method.number("delegate" + unit)));
    const CsvRows operators = reportRows(profile, "operators", filter);
    CHECK(operators.total("per_run" + unit) == mean);
    CHECK(operators.back().number("per_run" + unit) >= 0);
    const CsvRows modules = reportRows(profile, "modules", filter);
    CHECK(modules.total("self" + unit) == mean);
    CHECK(modules.front()["p50" + unit] == method["p50" + unit]);
    for (const CsvRow& module : modules) {
        double inside = 0;
        for (const CsvRow& row : operators) {
            inside += moduleContains(module["module"], row["module"]) ? row.number("per_run" + unit) : 0;
        }
        CHECK(module.number("total" + unit) == Approx(inside));
    }
}

}  // namespace

TEST_CASE("every grouping of generated runs sums to their mean", "[reports]") {
    std::mt19937 random(GENERATE(range(0U, 20U)));
    const Bundle bundle{.record = Input<ExportRecord>{.content = {.methods = {generatedRecord(random)}}}};
    ScriptedDevice device;
    for (int run = 0; run < 6; ++run) {
        runAtRandom(device, random);
    }
    const auto profile = device.profile(bundle);
    REQUIRE(reportRows(*profile, "runs").where({{"match", "exact"}}).size() == 6);
    checkSums(*profile, {.skip = random() % 3}, "_cycles");
}

TEST_CASE("chosen runs give what a dump of only those would", "[reports]") {
    const unsigned seed = GENERATE(range(0U, 5U));
    std::mt19937 random(seed);
    const Bundle bundle{.record = Input<ExportRecord>{.content = {.methods = {generatedRecord(random)}}}};
    const auto profileOf = [&](const BlockSet& runs) {
        ScriptedDevice device;
        for (int run = 0; run <= runs.last().value(); ++run) {
            if (runs.contains(BlockId(run))) {
                random.seed(seed * 100 + run);
                runAtRandom(device, random);
            }
        }
        return device.profile(bundle);
    };
    const auto whole = profileOf(BlockSet::parse("0-11"));
    for (const char* runs : {"1,3,10-11", "4", "0-11", "2-9"}) {
        const Filter filter{.runs = BlockSet::parse(runs)};
        const auto alone = profileOf(*filter.runs);
        for (const char* figure : {"calls_per_run", "per_run_cycles", "p50_cycles", "instruction"}) {
            CHECK(reportRows(*whole, "operators", filter).column(figure) ==
                  reportRows(*alone, "operators").column(figure));
        }
        CHECK(reportRows(*whole, "modules", filter).column("p50_cycles") ==
              reportRows(*alone, "modules").column("p50_cycles"));
        CHECK(measure(*whole, filter, Progress()).at(0)->overruns ==
              measure(*alone, {}, Progress()).at(0)->overruns);
    }
}

TEST_CASE("every grouping of recorded runs sums to their mean", "[reports]") {
    checkSums(*openFixtures({GENERATE("control_flow", "convnet_vulkan", "delegate_map", "mixed_xnnpack")}),
              {}, "_ms");
}

TEST_CASE("nested events are counted once", "[reports]") {
    ScriptedDevice device;
    device.wait(3)
        .kernel(0, "add.out", 50, 4)
        .kernel(1, "", 20)
        .delegate(2, 100, {{"p", 60}, {"q", 10}})
        .endRun();
    const CsvRows rows = reportRows(*device.profile(), "operators");
    CHECK(rows.column("kind") ==
          std::vector<std::string>{"delegate_op", "kernel", "delegate", "kernel", "delegate_op", "overhead"});
    CHECK(rows.only({{"kind", "delegate"}})["op"] == "rest of delegate call");
    CHECK(rows.column("per_run_cycles") == std::vector<std::string>{"60", "50", "30", "20", "10", "7"});
}

TEST_CASE("a call whose inner times exceed it is charged whole", "[reports]") {
    ScriptedDevice device;
    device.delegate(0, 100, {{"p", 80}, {"q", 80}}).endRun().delegate(0, 100, {{"p", 40}, {"q", 0}}).endRun();
    const auto profile = device.profile();
    const CsvRows rows = reportRows(*profile, "operators");
    CHECK(rows.only({{"kind", "delegate"}})["per_run_cycles"] == "80");
    CHECK(rows.only({{"delegate_id", "p"}})["per_run_cycles"] == "20");
    CHECK(diagnosticCodes(*profile).contains("inner-exceeds-call"));
    CHECK_FALSE(diagnosticCodes(*profile, {.skip = 1}).contains("inner-exceeds-call"));
}

}  // namespace etscope::test
