// Made-up runs of QNN and Core ML, whose events are in no fixed relation to the record's handles.
#include <fmt/format.h>

#include "model/queries/contents/inner_tensor_modules.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/made_up_method.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

/// Two calls around a sigmoid.
MadeUpMethod splitQnnMethod() {
    MadeUpMethod made;
    made.record.graph.stage = GraphStage::AfterTransform;
    made.node("aten.convolution.default", 1, "first")
        .node("aten.permute_copy.default", 2, "shuffle")
        .node("aten.sigmoid.default", 3, "act")
        .node("aten.convolution.default", 4, "second")
        .node("aten.tanh.default", 5, "out");
    made.delegate("QnnBackend", {1, 2}).kernel("aten::sigmoid.out", 3).delegate("QnnBackend", {4, 5});
    return made;
}

std::unique_ptr<Profile> splitQnnRun(const MadeUpMethod& made,
                                     std::string_view lastOperator = "aten_tanh_default:OpId_7 (cycles)") {
    return ScriptedDevice()
        .delegate(0, 50,
                  {{"aten_convolution_default:OpId_1 (cycles)", 5},
                   {"aten_permute_copy_default:OpId_2 (cycles)", 5}})
        .kernel(1, "sigmoid.out", 5)
        .delegate(2, 50,
                  {{"Input OpId_3 (cycles)", 25},
                   {"aten_permute_copy_default:OpId_4 (cycles)", 5},
                   {"aten_convolution_default_1:OpId_5 (cycles)", 10},
                   {"aten_convolution_default_1_bias:OpId_6 (cycles)", 5},
                   {lastOperator, 5}})
        .endRun()
        .profile(recordBundle({made}));
}

std::string modulesOfCounters(const Profile& profile) {
    std::map<char, std::string> byNumber;
    for (const CsvRow& row : reportRows(profile, "counters")) {
        byNumber[row["name"].at(row["name"].find("OpId_") + 5)] = row["module"].empty() ? "-" : row["module"];
    }
    std::string text;
    for (const auto& entry : byNumber) {
        text += (text.empty() ? "" : " ") + entry.second;
    }
    return text;
}

TEST_CASE("A QNN operator gets the module of the node of its name in its own call", "[qnn]") {
    MadeUpMethod made = splitQnnMethod();
    const char* unknown = "aten_tanh_default_3:OpId_7 (cycles)";
    CHECK(modulesOfCounters(*splitQnnRun(made)) == "first shuffle - - second second out");
    CHECK(modulesOfCounters(*splitQnnRun(made, unknown)) == "first shuffle - - second second -");
    // The passes that the record lacks have renamed something.
    made.record.graph.stage = GraphStage::Edge;
    CHECK(modulesOfCounters(*splitQnnRun(made, unknown)) == "first shuffle - - - - -");
}

TEST_CASE("A tensor from inside a QNN call gets its operator's module", "[qnn]") {
    MadeUpMethod made = splitQnnMethod();
    made.record.instructions[InstructionId(2)].delegateMap = {
        {"aten_permute_copy_default@0", {DebugHandle(2)}}, {"output_aten_tanh_default@0", {DebugHandle(5)}}};
    const bool profiled = GENERATE(true, false);
    const auto profile = profiled ? splitQnnRun(made)
                                  : ScriptedDevice()
                                        .delegate(0, 5)
                                        .kernel(1, "sigmoid.out", 5)
                                        .delegate(2, 5)
                                        .endRun()
                                        .profile(recordBundle({made}));
    const Catalog& catalog = profile->catalog();
    const OperatorInfo& call = catalog.operators[catalog.instructions.rbegin()->second.op];
    const InnerTensorModules modules(*profile);
    CHECK(modules.find(call, "output_aten_tanh_default@0").value_or("-") == "out");
    CHECK(modules.find(call, "aten_permute_copy_default@0").value_or("-") == "-");
    CHECK(modules.find(call, "aten_convolution_default_1@0").value_or("-") == (profiled ? "second" : "-"));
}

TEST_CASE("The names of QNN's operators tell methods apart", "[qnn]") {
    std::vector methods{MadeUpMethod("big"), MadeUpMethod("small")};
    methods[0].node("aten.convolution.default", 1, "a").node("aten.relu.default", 2, "b");
    methods[0].node("aten.linear.default", 3, "c").delegate("QnnBackend", {1, 2, 3});
    methods[1]
        .node("aten.convolution.default", 1, "a")
        .node("aten.tanh.default", 2, "b")
        .delegate("QnnBackend", {1, 2});
    for (MadeUpMethod& method : methods) {
        method.record.graph.stage = GraphStage::AfterTransform;
    }
    const auto profile = ScriptedDevice()
                             .delegate(0, 50,
                                       {{"aten_convolution_default:OpId_1 (cycles)", 5},
                                        {"aten_tanh_default:OpId_2 (cycles)", 5}})
                             .endRun()
                             .delegate(0, 50,
                                       {{"aten_convolution_default:OpId_3 (cycles)", 5},
                                        {"aten_relu_default:OpId_4 (cycles)", 5},
                                        {"aten_linear_default:OpId_5 (cycles)", 5}})
                             .endRun()
                             .profile(recordBundle(methods));
    CHECK(reportRows(*profile, "runs").column("method") == std::vector<std::string>{"small", "big"});
    // Each run can be assigned to its own method only.
    CHECK(profile->catalog().sequences.size() == 2);
}

TEST_CASE("With only a dump, Core ML runs are one method while their estimates agree", "[coreml]") {
    using Estimates = std::vector<std::pair<std::string, double>>;
    DumpWriter writer;
    std::uint64_t now = 0;
    for (const Estimates& run : std::vector<Estimates>{{{"a", 0.6}, {"b", 0.39}, {"c", 0.01}},
                                                       {{"b", 0.39}, {"a", 0.6}},
                                                       {{"a", 0.3}, {"b", 0.7}},
                                                       {{"x", 0.6}, {"y", 0.4}},
                                                       {{"c", 0.01}, {"a", 0.6}, {"b", 0.39}}}) {
        for (const auto& [name, share] : run) {
            writer.add({.instruction = 0,
                        .start = now,
                        .end = now + 10,
                        .delegateText = name + ":conv",
                        .metadata = fmt::format(R"({{"estimatedCost": {}}})", share)});
        }
        writer.add({.name = "DELEGATE_CALL", .instruction = 0, .start = now, .end = now + 100});
        writer.add({.name = "Method::execute", .start = now, .end = now + 100});
        writer.endBlock();
        now += 200;
    }
    const ScratchFolder folder;
    writeFile(folder / "etdump.etdp", writer.finish());
    CHECK(reportRows(*openPaths({folder.path()}), "runs").column("method") ==
          std::vector<std::string>{"method 1", "method 1", "method 2", "method 3", "method 1"});
}

}  // namespace
}  // namespace etscope::test
