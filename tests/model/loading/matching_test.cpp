#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

using Names = std::vector<std::string>;

Instruction kernelNamed(const std::string& name) {
    return {.op = "aten::" + name};
}

ProgramMethod methodOf(std::string name, const std::vector<Instruction>& instructions) {
    ProgramMethod method{.name = std::move(name), .constant = instructions.empty()};
    for (const Instruction& instruction : instructions) {
        method.instructions.add(instruction);
    }
    return method;
}

Bundle bundleOf(std::vector<ProgramMethod> methods) {
    return {.program = Input<Program>{.name = "made.pte", .content = {.methods = std::move(methods)}}};
}

}  // namespace

TEST_CASE("each recorded run is given its true method and time", "[matching]") {
    const std::string name =
        GENERATE("control_flow", "export_modules_only", "convnet_release_0_4", "delegate_map");
    const auto profile = openFixtures({name});
    profile->setTimeScale({.unit = TimeUnit::Nanoseconds});
    const CsvRows truth = parseCsvRows(readFile(fixture(name) / "expected/blocks.csv"));
    const CsvRows runs = reportRows(*profile, "runs");
    CHECK(runs.column("total_ns") == truth.column("ticks"));
    CHECK(runs.column("kind") == truth.column("kind"));
    CHECK(runs.where({{"kind", "run"}, {"match", "exact"}}).column("method") ==
          truth.where({{"kind", "run"}}).column("method"));
}

TEST_CASE("the events inside delegates tell prefill from decode", "[matching]") {
    const CsvRows methods = reportRows(*openPaths({sampleFolder()}), "methods");
    CHECK(methods.column("method") == Names{"decode", "prefill", "token_embedding"});
    CHECK(methods.column("runs") == Names{"36", "3", "39"});
}

TEST_CASE("a record names the methods without a program, and a dump alone numbers them", "[matching]") {
    const auto recorded =
        openFixtures({"export_modules_only/etdump.etdp", "export_modules_only/etrecord.bin"});
    CHECK(reportRows(*recorded, "methods").only({{"method", "mix"}})["runs"] == "6");
    const auto alone = openFixtures({"export_modules_only/etdump.etdp"});
    CHECK(reportRows(*alone, "methods").column("method") == Names{"method 1", "method 2", "method 3"});
    CHECK_FALSE(diagnosticCodes(*alone).contains("unmatched-runs"));
}

TEST_CASE("methods that no dump can tell apart keep only their common labels", "[matching]") {
    const auto profile = openFixtures({"twin_methods"});
    const CsvRows::Wanted firstLinear{{"instruction", "1"}, {"kind", "kernel"}};
    const CsvRow common = reportRows(*profile, "operators").only(firstLinear);
    CHECK(common["method"] == "large|small");
    CHECK(common["module"] == "fc1");
    CHECK(common["shapes"].empty());
    CHECK(diagnosticCodes(*profile).contains("ambiguous-method"));

    profile->assign(Assignment::parse("small=2-16"));
    profile->assign(Assignment::parse("large=3,6,9,12,15"));
    CHECK(reportRows(*profile, "methods").only({{"method", "large"}})["runs"] == "5");
    CHECK_FALSE(reportRows(*profile, "operators", {.method = "large"}).only(firstLinear)["shapes"].empty());
    CHECK_FALSE(diagnosticCodes(*profile).contains("ambiguous-method"));

    profile->clearAssignments();
    CHECK(reportRows(*profile, "runs").where({{"match", "ambiguous"}}).size() == 15);
}

TEST_CASE("an assignment that cannot be true is refused and changes nothing", "[matching]") {
    const auto profile = openFixtures({"export_modules_only"});
    const CsvRows before = reportRows(*profile, "runs");
    CHECK_THROWS_WITH(profile->assign(Assignment::parse("mix:a=4-6")),
                      holds("block 6 cannot be a run of mix"));
    CHECK_THROWS_WITH(profile->assign(Assignment::parse("mixx=4")), holds("there is no method mixx"));
    CHECK_THROWS_WITH(profile->assign(Assignment::parse("mix=99")), holds("no block 99"));
    CHECK(reportRows(*profile, "runs") == before);
}

TEST_CASE("the branches of an unnamed method can be given one name", "[matching]") {
    const auto profile = openFixtures({"control_flow/etdump.etdp"});
    REQUIRE(reportRows(*profile, "methods").size() == 2);
    profile->assign(Assignment::parse("branching=1-12"));
    CHECK(reportRows(*profile, "methods").only()["runs"] == "12");
    CHECK(reportRows(*profile, "operators").only({{"op", "sin.out"}}).number("calls_per_run") ==
          Approx(8.0 / 12));
}

TEST_CASE("a run must walk through a method from its start to its end", "[matching]") {
    const Instruction branch{.kind = InstructionKind::Jump, .destination = InstructionId(3)};
    const Bundle bundle = bundleOf(
        {methodOf("short", {kernelNamed("add.out")}),
         methodOf("long", {kernelNamed("add.out"), branch, kernelNamed("sin.out"), kernelNamed("cos.out")})});
    ScriptedDevice device;
    device.kernel(0, "add.out", 5).endRun();
    device.kernel(0, "add.out", 5).jump(1).kernel(3, "cos.out", 5).endRun();
    device.kernel(0, "add.out", 5).jump(1).kernel(2, "sin.out", 5).endRun();
    device.kernel(0, "add.out", 5).jump(1).kernel(2, "sin.out", 5).failRun();
    device.kernel(0, "mul.out", 5).endRun();
    const auto profile = device.profile(bundle);
    CHECK(reportRows(*profile, "runs").column("method") ==
          Names{"short", "long", "method 1", "long", "method 2"});
    CHECK(diagnosticCodes(*profile) == std::set<std::string>{"failed-run", "unmatched-runs"});
}

TEST_CASE("runs of constant methods are named but stay out of statistics", "[matching]") {
    ScriptedDevice device;
    device.load(9).wait(2).endRun().kernel(0, "add.out", 5).endRun();
    const auto profile =
        device.profile(bundleOf({methodOf("forward", {kernelNamed("add.out")}), methodOf("get_n", {})}));
    CHECK(reportRows(*profile, "runs").column("method") == Names{"", "get_n", "forward"});
    CHECK(reportRows(*profile, "methods").only()["runs"] == "1");
    CHECK(diagnosticCodes(*profile).empty());
}

TEST_CASE("a dump of whole runs fits every method, also beside a full dump", "[matching]") {
    const auto profile = openFixtures({"convnet_portable", "dumps/convnet_portable_whole_runs_only.etdp"});
    CHECK(reportRows(*profile, "methods").column("method") == Names{"forward", "forward:whole-runs"});
    CHECK(reportRows(*profile, "operators", {.method = "forward"}) ==
          reportRows(*openFixtures({"convnet_portable"}), "operators"));
    CHECK(reportRows(*profile, "operators", {.method = "forward:whole-runs"}).only()["op"] ==
          "not broken down");
    CHECK(reportRows(*profile, "modules", {.method = "forward:whole-runs"}).column("module") == Names{""});
    CHECK(diagnosticCodes(*profile).contains("no-operator-events"));
}

TEST_CASE("a record from another export lends no names", "[matching]") {
    const std::string other = GENERATE("portable", "release_0_4", "release_0_7", "xnnpack_wide", "vulkan");
    const auto profile = openFixtures(
        {"convnet_xnnpack/etdump.etdp", "convnet_xnnpack/model.pte", "convnet_" + other + "/etrecord.bin"});
    CHECK(diagnosticCodes(*profile).contains("record-mismatch"));
    CHECK(reportRows(*profile, "modules").column("module") == Names{""});
}

TEST_CASE("a program from another export lends no names, but the right record still does", "[matching]") {
    const auto profile = openFixtures(
        {"convnet_xnnpack/etdump.etdp", "convnet_portable/model.pte", "convnet_xnnpack/etrecord.bin"});
    const auto codes = diagnosticCodes(*profile);
    CHECK(codes.contains("program-mismatch"));
    CHECK_FALSE(codes.contains("record-mismatch"));
    CHECK(reportRows(*profile, "operators").only({{"op", "cumsum.out"}})["method"] == "forward");
}

TEST_CASE("a matching bundle raises no alarm", "[matching]") {
    const char* name = GENERATE("convnet_vulkan", "convnet_release_0_7", "mixed_xnnpack", "preserved_ops",
                                "tensors_int8", "external_weights");
    for (const std::string& code : diagnosticCodes(*openFixtures({name}))) {
        CHECK((code == "cold-first-run" || code == "tensor-logging" || code == "test-cases-in-order"));
    }
}

}  // namespace etscope::test
