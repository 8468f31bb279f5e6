#include <array>
#include <map>

#include "tests/support/catch.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

constexpr std::array kBundlesWithGraphs{"mixed_xnnpack",    "convnet_portable", "llm_dynamic_forward",
                                        "vit_dynamic_int8", "int8_tanh_gelu",   "llm_int4_cache"};

TEST_CASE("Placements agree with the counts of delegated nodes", "[graph]") {
    for (const char* bundle : kBundlesWithGraphs) {
        const auto profile = openFixtures({bundle});
        const CsvRows nodes = reportRows(*profile, "graph-nodes");
        for (const CsvRow& row : reportRows(*profile, "delegation")) {
            INFO(bundle << ' ' << row["op"]);
            const auto delegated = static_cast<double>(
                nodes.where({{"method", row["method"]}, {"op", row["op"]}, {"placement", "XnnpackBackend"}})
                    .size());
            CHECK(delegated >= row.number("delegated"));
            CHECK(delegated <= row.number("delegated") + row.number("undecided"));
        }
    }
}

TEST_CASE("No node is placed before a node whose result it uses", "[graph]") {
    for (const char* bundle : kBundlesWithGraphs) {
        const auto profile = openFixtures({bundle});
        std::map<std::string, double> instructions;
        for (const CsvRow& node : reportRows(*profile, "graph-nodes")) {
            if (!node["instruction"].empty()) {
                instructions[node["method"] + node["node"]] = node.number("instruction");
            }
        }
        std::size_t compared = 0;
        for (const CsvRow& edge : reportRows(*profile, "graph-edges")) {
            const auto source = instructions.find(edge["method"] + edge["source"]);
            const auto target = instructions.find(edge["method"] + edge["target"]);
            if (source != instructions.end() && target != instructions.end()) {
                INFO(bundle << ' ' << source->first << ' ' << target->first);
                CHECK(source->second <= target->second);
                ++compared;
            }
        }
        CHECK(compared > 0);
    }
}

TEST_CASE("A node is called removed only where the files show that no kernel runs it", "[graph]") {
    const CsvRows::Wanted embedding{{"node", "aten_embedding_default"}};
    CHECK(reportRows(*openFixtures({"llm_int4_cache"}), "graph-nodes").only(embedding)["placement"] == "CPU");
    const CsvRows ofRecord = reportRows(*openFixtures({"llm_int4_cache/etrecord.bin"}), "graph-nodes");
    CHECK(ofRecord.only(embedding)["placement"].empty());
    const CsvRows fused = reportRows(*openFixtures({"cortex_m_linear"}), "graph-nodes");
    CHECK(fused.only({{"node", "aten_relu_default"}})["placement"] == "removed");
}

TEST_CASE("Nodes that share a handle are dealt to the calls that list it", "[graph]") {
    const CsvRows nodes = reportRows(*openFixtures({"steps_int8"}), "graph-nodes");
    CHECK(nodes.where({{"debug_handle", "7"}}).column("instruction") == std::vector<std::string>{"0", "1"});
    CHECK(nodes.where({{"debug_handle", "9"}}).column("instruction") ==
          std::vector<std::string>{"1", "1", "2"});

    // One attention, cut into five calls. Its blobs tell where these are.
    const CsvRows llm = reportRows(*openFixtures({"llm_dynamic_forward"}), "graph-nodes");
    CHECK(llm.only({{"node", "aten_add_tensor_1"}})["instruction"] == "26");
    CHECK(llm.only({{"node", "aten_permute_copy_default_4"}})["instruction"] == "40");
    CHECK(llm.only({{"node", "aten_permute_copy_default_4"}})["inferred"] == "true");
}

TEST_CASE("The graph's reports follow the filter's backend", "[graph]") {
    const auto profile = openFixtures({"mixed_xnnpack"});
    const CsvRows onCpu = reportRows(*profile, "graph-nodes", {.backend = ""});
    CHECK(!onCpu.empty());
    CHECK(onCpu == reportRows(*profile, "graph-nodes").where({{"placement", "CPU"}}));
    CHECK(reportRows(*profile, "graph-edges", {.backend = ""}).size() <
          reportRows(*profile, "graph-edges").size());
}

}  // namespace
}  // namespace etscope::test
