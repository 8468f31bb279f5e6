#include "model/queries/graph/refusals.h"

#include <algorithm>

#include "model/display/details/details.h"
#include "model/loading/build_profile.h"
#include "parsers/backends/registry.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/made_up_method.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

OperatorId firstKernelNamed(const Profile& profile, std::string_view name) {
    const auto& operators = profile.catalog().operators;
    const auto found = std::ranges::find_if(operators, [&](const OperatorInfo& op) {
        return op.kind == OperatorKind::Kernel && op.op.find(name) != std::string::npos;
    });
    REQUIRE(found != operators.end());
    return OperatorId(found - operators.begin());
}

/// Of a node that stays on the CPU beside one call of each backend.
Refusal refusalBeside(const std::string& op, const std::vector<std::string>& backends) {
    MadeUpMethod made;
    made.node(op, 1, "left").kernel(op, 1);
    for (const std::string& backend : backends) {
        const int handle = static_cast<int>(made.record.graph.nodes.size()) + 1;
        made.node("aten.relu.default", handle, "taken").delegate(backend, {handle});
    }
    const auto profile = buildProfile(recordBundle({made}), allBackends(), Progress());
    return refusalOf(*profile, firstKernelNamed(*profile, op));
}

TEST_CASE("The rules give the verdicts of the real partitioners", "[refusals]") {
    const std::string bundle = GENERATE("verdicts_xnnpack", "verdicts_vulkan");
    const auto profile = openFixtures({bundle + "/model.pte", bundle + "/etrecord.bin"});
    const CsvRows verdicts = parseCsvRows(readFile(fixture(bundle + "/expected/verdicts.csv")));
    const CsvRows rows = reportRows(*profile, "fallbacks");
    REQUIRE(rows.size() > 100);
    for (const CsvRow& row : rows) {
        if (!row["node"].empty()) {
            CAPTURE(bundle, row["node"], row["detail"]);
            CHECK_THAT(verdicts.only({{"node", row["node"]}})["reasons"], holds(row["reason"]));
        }
    }

    const std::string manual = readFile(sourcePath("docs/fallbacks.md"));
    std::set<std::string> rules;
    for (const OperatorId id : profile->catalog().operators.ids()) {
        if (profile->catalog().operators[id].kind == OperatorKind::Kernel) {
            rules.emplace(refusalOf(*profile, id).rule);
        }
    }
    rules.erase("");
    CHECK(rules.size() >= 10);
    for (const std::string& rule : rules) {
        CHECK_THAT(manual, holds('`' + rule + '`'));
    }
}

TEST_CASE("A reason gives the actual value, also from a saved session", "[refusals]") {
    const ScratchFolder folder;
    REQUIRE(cli({"export", fixture("fallback_reasons"), "--session", folder / "saved.etscope"}).status == 0);
    const CsvRows rows = reportRows(*openFixtures({"fallback_reasons"}), "fallbacks");
    CHECK(reportRows(*openPaths({folder / "saved.etscope"}), "fallbacks") == rows);

    const auto detail = [&](const std::string& branch) {
        return rows.only({{"module", "branches." + branch}})["detail"];
    };
    CHECK(detail("a") == "XNNPACK does not support the operator cumsum, as of ExecuTorch 1.6.");
    CHECK(detail("b") == "The argument alpha is 2; XNNPACK supports only 1.");
    CHECK(detail("f") == "The exponent is 3; XNNPACK supports only 2.");
    CHECK(detail("j") == "A tensor has 7 dimensions; XNNPACK supports at most 6.");
    CHECK_THAT(detail("e"), holds("The stride is [3, 3]"));
    CHECK(rows.only({{"module", "branches.e"}})["original_op"] == "aten.max_pool2d.default");
    CHECK(rows.only({{"module", "branches.i"}})["reason"] == "weights-not-constant");
    CHECK(rows.where({{"reason", "unknown"}}).empty());
}

TEST_CASE("Kernels that the exporter made get a true answer", "[refusals]") {
    const auto profile = openFixtures({"llm_dynamic_forward"});
    const Refusal view = refusalOf(*profile, firstKernelNamed(*profile, "et_view"));
    CHECK(view.reason == Reason::DynamicShape);
    CHECK(view.rule == "symbolic-argument");

    const Refusal copy = refusalOf(*profile, firstKernelNamed(*profile, "::copy_"));
    CHECK(copy.reason == Reason::Unknown);
    CHECK(copy.rule == "added-by-exporter");

    const Refusal scalar = refusalOf(*profile, firstKernelNamed(*profile, "mul.Scalar"));
    CHECK(scalar.detail == "XNNPACK supports mul.Tensor but not mul.Scalar, as of ExecuTorch 1.6.");
    CHECK(scalar.originalOp == "aten.scaled_dot_product_attention.default");
}

TEST_CASE("Without a graph only a missing operator is named", "[refusals]") {
    const CsvRows rows = reportRows(
        *openFixtures({"fallback_reasons/model.pte", "fallback_reasons/etdump.etdp"}), "fallbacks");
    CHECK(rows.where({{"reason", "unsupported-op"}}).size() == 2);
    CHECK(rows.where({{"reason", "unknown"}}).size() == rows.size() - 2);
    CHECK_THAT(rows.only({{"op", "aten::pow.Tensor_Scalar_out"}})["detail"], holds("open the ETRecord"));

    const CsvRow old = reportRows(*openFixtures({"sessions/version_1_tensors.etscope"}), "fallbacks").only();
    CHECK(old["reason"] == "unknown");
    CHECK_THAT(old["detail"], holds("open the original files"));
}

TEST_CASE("A reason is named only if it is that of every backend", "[refusals]") {
    const Refusal both = refusalBeside("aten.cumsum.default", {"XnnpackBackend", "VulkanBackend"});
    CHECK(both.reason == Reason::UnsupportedOp);
    CHECK(both.backend.empty());
    CHECK_THAT(both.detail, holds("XNNPACK does not support") && holds("Vulkan does not support"));

    CHECK(refusalBeside("aten.round.default", {"XnnpackBackend"}).reason == Reason::UnsupportedOp);
    const Refusal one = refusalBeside("aten.round.default", {"XnnpackBackend", "VulkanBackend"});
    CHECK(one.reason == Reason::Unknown);
    CHECK(one.rule.empty());

    CHECK(refusalBeside("aten.cumsum.default", {"XnnpackBackend", "QnnBackend"}).reason == Reason::Unknown);
    CHECK_THAT(refusalBeside("aten.cumsum.default", {"QnnBackend"}).detail,
               holds("does not know the rules of QNN's partitioner"));
    CHECK(refusalBeside("aten.cumsum.default", {}).detail == "Nothing in this method is delegated.");
}

TEST_CASE("The details of a kernel say why it is on the CPU", "[refusals]") {
    const auto profile = openFixtures({"fallback_reasons"});
    const Subject subject{.method = "forward", .op = firstKernelNamed(*profile, "pow")};
    const FactGroup why = describe(*profile, {.method = "forward"}, subject, Progress()).groups.at(0);
    REQUIRE(why.facts.size() == 2);
    CHECK_THAT(why.facts[0].value, holds("The exponent is 3"));
    CHECK(why.facts[0].aside == "argument");
    CHECK(why.facts[1].value == "Inferred from the rules of XNNPACK's partitioner in ExecuTorch 1.6.");
}

}  // namespace
}  // namespace etscope::test
