#include "model/records/graph/constant_nodes.h"

#include "tests/support/catch.h"

namespace etscope::test {
namespace {

/// Whether a sine is known at export, if it takes the result of `op` on a value of this role.
bool isSineKnown(ValueRole role, const std::string& op, ArgumentKind kind = ArgumentKind::Integer,
                 const std::string& weightName = "table") {
    Graph graph;
    GraphValue value;
    value.role = role;
    value.weightName = weightName;
    for (const std::string& name : {op, std::string("aten.sin.default")}) {
        Argument argument;
        argument.kind = name == op ? kind : ArgumentKind::Tensor;
        Node node{.op = name};
        node.inputs.push_back(graph.values.add(value));
        node.arguments = graph.argumentLists.add({argument});
        value.role = ValueRole::Computed;
        value.producer = graph.nodes.add(node);
    }
    return nodesKnownAtExport(graph).back();
}

TEST_CASE("What follows from parameters alone is known at export", "[advice]") {
    CHECK(isSineKnown(ValueRole::Parameter, "aten.select_copy.int"));
    CHECK(isSineKnown(ValueRole::Constant, "dim_order_ops._clone_dim_order.default"));
    CHECK(
        isSineKnown(ValueRole::Buffer, "aten.abs.default", ArgumentKind::Tensor, "_lifted_tensor_constant3"));
    CHECK_FALSE(isSineKnown(ValueRole::Input, "aten.select_copy.int"));
    CHECK_FALSE(isSineKnown(ValueRole::Buffer, "aten.select_copy.int"));
    CHECK_FALSE(isSineKnown(ValueRole::Parameter, "aten.select_copy.int", ArgumentKind::Symbolic));
    for (const char* op : {"aten.rand_like.default", "aten.full_like.default", "mine.noise.default",
                           "quantized_decomposed.dequantize_per_tensor.default"}) {
        CHECK_FALSE(isSineKnown(ValueRole::Parameter, op));
    }
}

}  // namespace
}  // namespace etscope::test
