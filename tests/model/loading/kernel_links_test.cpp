#include "model/loading/labels/kernel_links.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/display/details/details.h"
#include "model/reports/report.h"
#include "tests/support/catch.h"
#include "tests/support/made_up_method.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

/// Each kernel's nodes by position, joined by `|`, or `-`.
std::string linksText(const MadeUpMethod& made, bool withProgram) {
    const ExportedMethod whole(&made.program, &made.record);
    const ExportedMethod recorded(nullptr, &made.record);
    std::vector<std::string> kernels;
    for (const auto& entry : linkKernels(withProgram ? whole : recorded, listedKernels(whole))) {
        std::string nodes;
        for (const NodeId node : entry.second.nodes) {
            nodes += (nodes.empty() ? "" : "|") + std::to_string(node.value());
        }
        kernels.push_back(nodes.empty() ? "-" : nodes);
    }
    return fmt::to_string(fmt::join(kernels, " "));
}

/// The values of one fact in the details of an instruction. A link to a row gives that row's instruction.
std::string factOfInstruction(const Profile& profile, int instruction, std::string_view name) {
    const Table table = runReport("operators", profile, {}, Progress());
    const auto row = std::ranges::find(table.rows, toCell(instruction),
                                       [&](const Row& each) { return table.cell(each, "instruction"); });
    REQUIRE(row != table.rows.end());
    std::vector<std::string> values;
    for (const FactGroup& group : describe(profile, {.method = "forward"}, row->subject, Progress()).groups) {
        bool continuing = false;
        for (const Fact& fact : group.facts) {
            continuing = fact.name == name || (continuing && fact.name == " ");
            if (continuing && fact.link && fact.link->op) {
                const OperatorInfo& op = profile.catalog().operators[*fact.link->op];
                values.push_back(std::to_string(op.instruction.value_or(InstructionId(-1)).value()));
            } else if (continuing) {
                values.push_back(fact.value);
            }
        }
    }
    return fmt::to_string(fmt::join(values, " "));
}

TEST_CASE("Nodes of one handle are told apart by their feeders where partitioning reorders them",
          "[kernel-links]") {
    MadeUpMethod made;
    made.node("aten.linear.default", 1, "v")
        .node("aten.where.self", 2, "attention")
        .node("aten.expand_copy.default", 2, "attention", {1})
        .node("aten.expand_copy.default", 2, "attention", {0});
    made.delegate("Npu", {1}).kernel("aten::expand_copy.out", 2, {0});
    made.kernel("aten::where.self_out", 2).kernel("aten::expand_copy.out", 2, {2});
    CHECK(linksText(made, true) == "3 1 2");
    CHECK(linksText(made, false) == "2|3 1 2|3");
}

TEST_CASE("Like kernels keep their order only if they wait for the same instructions", "[kernel-links]") {
    MadeUpMethod made;
    made.node("aten.linear.default", 1, "q").node("aten.linear.default", 2, "k");
    made.node("aten.mul.Scalar", 3, "attention", {0}).node("aten.mul.Scalar", 3, "attention", {1});
    SECTION("one call") {
        made.delegate("Npu", {1, 2})
            .kernel("aten::mul.Scalar_out", 3, {0})
            .kernel("aten::mul.Scalar_out", 3, {0});
        CHECK(linksText(made, true) == "2 3");
    }
    SECTION("two calls") {
        made.delegate("Npu", {2}).kernel("aten::mul.Scalar_out", 3, {0});
        made.delegate("Npu", {1}).kernel("aten::mul.Scalar_out", 3, {2});
        CHECK(linksText(made, true) == "3 2");
        made.delegate("Npu", {1, 2});
        CHECK(linksText(made, true) == "2|3 2|3");
    }
}

TEST_CASE("Order decides only among nodes that all run on the CPU", "[kernel-links]") {
    MadeUpMethod made;
    made.node("aten.neg.default", 1, "m").node("aten.neg.default", 1, "m", {0});
    made.kernel("aten::neg.out", 1);
    SECTION("both do") {
        made.delegate("Npu", {9}).kernel("aten::neg.out", 1);
        CHECK(linksText(made, false) == "0 1");
    }
    SECTION("one was delegated") {
        made.delegate("Npu", {1});
        CHECK(linksText(made, false) == "0|1");
        const auto profile =
            ScriptedDevice().kernel(0, "neg.out", 5).delegate(1, 5).endRun().profile(recordBundle({made}));
        CHECK(reportRows(*profile, "fallbacks").only()["node"].empty());
        CHECK_THAT(factOfInstruction(*profile, 0, "Graph node"), holds("One of 2"));
        CHECK(factOfInstruction(*profile, 0, "Consumers").empty());
    }
}

TEST_CASE("In-place kernels get the module that their place in the graph allows", "[kernel-links]") {
    MadeUpMethod made;
    made.node("aten.linear.default", 1, "fc")
        .node("aten.relu.default", 2, "block.left", {0})
        .node("aten.relu.default", 3, "block.right", {0})
        .node("aten.add.Tensor", 4, "block", {1, 2})
        .node("aten.relu.default", 5, "out", {3});
    made.delegate("Npu", {1}).kernel("aten::relu_", 0).kernel("aten::relu_", 0);
    made.kernel("aten::add.out", 4).kernel("aten::relu_", 0);
    ScriptedDevice device;
    device.delegate(0, 5)
        .kernel(1, "relu_", 5)
        .kernel(2, "relu_", 5)
        .kernel(3, "add.out", 5)
        .kernel(4, "relu_", 5);
    const CsvRows rows = reportRows(*device.endRun().profile(recordBundle({made})), "operators");
    CHECK(rows.where({{"module", "block"}, {"attribution", "inferred"}}).size() == 2);
    CHECK(rows.only({{"module", "out"}, {"attribution", "inferred"}})["instruction"] == "4");
}

TEST_CASE("A packed embedding and a cache update find their modules without a handle", "[kernel-links]") {
    const bool withProgram = GENERATE(true, false);
    const auto profile = withProgram
                             ? openFixtures({"llm_int4_cache"})
                             : openFixtures({"llm_int4_cache/etdump.etdp", "llm_int4_cache/etrecord.bin"});
    const CsvRows inferred =
        reportRows(*profile, "operators").where({{"kind", "kernel"}, {"attribution", "inferred"}});
    CHECK(inferred.size() == 3);
    CHECK(inferred.only({{"instruction", "0"}})["module"] == "embed");
    CHECK(inferred.only({{"instruction", "5"}})["module"] == "layers.0.cache");
    CHECK(inferred.only({{"instruction", "11"}})["module"] == "layers.1.cache");
    CHECK(reportRows(*profile, "delegation").only({{"op", "llama.update_cache.default"}})["not_delegated"] ==
          "2");
}

TEST_CASE("A packed embedding does not count against the record", "[kernel-links]") {
    MadeUpMethod made;
    made.node("aten.embedding.default", 1, "embed").node("aten.linear.default", 2, "fc", {0});
    made.kernel("quantized_decomposed::embedding_4bit.out", 0).delegate("Npu", {2});
    const auto codesWith = [&](const char* kernel) {
        return diagnosticCodes(
            *ScriptedDevice().kernel(0, kernel, 5).delegate(1, 5).endRun().profile(recordBundle({made})));
    };
    CHECK_FALSE(codesWith("embedding_4bit.out").contains("record-mismatch"));
    CHECK(codesWith("sigmoid.out").contains("record-mismatch"));
}

TEST_CASE("Each kernel of a decomposed attention has its own node, arguments and neighbours",
          "[kernel-links]") {
    const auto profile = openFixtures({"llm_dynamic_forward"});
    const CsvRows fallbacks = reportRows(*profile, "fallbacks");
    CHECK(fallbacks.only({{"instruction", "19"}})["node"] == "aten_mul_scalar_1");
    CHECK(fallbacks.only({{"instruction", "21"}})["arguments"] == "size=[1, 4, 16, 64]");
    CHECK(factOfInstruction(*profile, 19, "Graph op") == "aten.mul.Scalar");
    CHECK(factOfInstruction(*profile, 19, "Arguments") == "other=0.5");
    CHECK(factOfInstruction(*profile, 19, "Producers") == "17");
    CHECK(factOfInstruction(*profile, 19, "Consumers") == "21");
}

TEST_CASE("Nodes that lowering deleted are not counted as delegated", "[delegation]") {
    MadeUpMethod made;
    made.node("aten.view_copy.default", 1, "m")
        .node("aten.bmm.default", 1, "m")
        .node("aten.view_copy.default", 1, "m");
    const auto fateOf = [&](const char* op) {
        const CsvRow row =
            reportRows(*ScriptedDevice().delegate(0, 5).endRun().profile(recordBundle({made})), "delegation")
                .only({{"op", op}});
        return row["delegated"] + " " + row["not_delegated"] + " " + row["undecided"];
    };
    made.delegate("Npu", {1, 1});
    CHECK(fateOf("aten.view_copy.default") == "1 1 0");
    made.node("aten.clone.default", 1, "m");
    CHECK(fateOf("aten.view_copy.default") == "0 1 1");
    CHECK(fateOf("aten.bmm.default") == "1 0 0");
}

TEST_CASE("A call is not charged for the layer whose result it only dequantises", "[attribution]") {
    const CsvRows outputs = reportRows(*openFixtures({"steps_int8"}), "tensors").where({{"role", "output"}});
    for (int step = 0; step < 6; ++step) {
        CHECK(outputs.only({{"instruction", std::to_string(step + 1)}})["module"] ==
              fmt::format("steps.{}", step));
    }
}

TEST_CASE("Every report shows as bounds only the sizes that vary", "[attribution]") {
    const auto profile = openFixtures({"llm_dynamic_forward"});
    const CsvRows operators = reportRows(*profile, "operators");
    CHECK(operators.only({{"instruction", "12"}})["shapes"] == "1x≤48x64 1x≤48x4x16");
    CHECK(operators.only({{"instruction", "26"}, {"op", "Softmax (NC, F32)"}})["shapes"] ==
          "1x4x≤48x64 1x4x≤48x64");
    CHECK(reportRows(*profile, "lifetimes")
              .only({{"op", "aten::embedding.out"}, {"dtype", "float32"}})["shape"] == "1x≤48x64");
}

}  // namespace
}  // namespace etscope::test
