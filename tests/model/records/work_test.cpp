#include "model/records/graph/work.h"

#include <algorithm>
#include <limits>

#include "model/base/text/format.h"
#include "model/records/tensors/raw_tensor.h"
#include "tests/support/catch.h"

namespace etscope {
namespace {

using WorkSizes = std::vector<std::int64_t>;

/// The last shape is the result's. `flag` names an argument that is true.
std::optional<Tally> macsOfCall(const std::string& op, const std::vector<Shape>& shapes,
                                const std::string& flag = {}) {
    Graph graph;
    Node node{.op = op};
    for (const Shape& shape : shapes) {
        GraphValue value;
        value.type.shape = shape;
        (&shape == &shapes.back() ? node.outputs : node.inputs).push_back(graph.values.add(value));
    }
    node.arguments = graph.argumentLists.add({{.name = flag, .kind = ArgumentKind::Boolean, .integer = 1}});
    return macsOf(graph, node);
}

std::optional<Tally> macsOfSizes(const std::string& op, const std::vector<WorkSizes>& sizes,
                                 const std::string& flag = {}) {
    std::vector<Shape> shapes(sizes.size());
    std::ranges::transform(sizes, shapes.begin(), exactShape);
    return macsOfCall(op, shapes, flag);
}

TensorType typeOfSizes(const char* dtype, const WorkSizes& sizes) {
    return {dtype, exactShape(sizes)};
}

}  // namespace

TEST_CASE("a convolution uses each weight once at each position", "[work]") {
    const std::string conv = "aten.convolution.default";
    CHECK(macsOfSizes(conv, {{2, 8, 20}, {6, 4, 3}, {2, 6, 18}}) == Tally{2592});
    CHECK(macsOfSizes(conv, {{1, 2, 6, 6, 6}, {4, 2, 3, 3, 3}, {1, 4, 4, 4, 4}}) == Tally{13824});
    CHECK(macsOfSizes(conv, {{1, 8, 5, 5}, {8, 3, 4, 4}, {1, 6, 12, 12}}, "transposed") == Tally{9600});
    CHECK(macsOfSizes("aten.conv_transpose2d.input", {{8, 5, 5}, {8, 3, 4, 4}, {6, 12, 12}}) == Tally{9600});
    CHECK(macsOfSizes("cortex_m.quantized_depthwise_conv2d_nhwc.default",
                      {{1, 7, 7, 16}, {1, 3, 3, 16}, {1, 5, 5, 16}}) == Tally{3600});
    CHECK(macsOfSizes("et_vk.q8ta_conv2d.default", {{1, 3, 7, 7}, {8, 28}, {1, 8, 5, 5}}) ==
          Tally::unknown());
}

TEST_CASE("a product is as deep as its left operand, however its weights are packed", "[work]") {
    CHECK(macsOfSizes("aten.addmm.default", {{5}, {3, 7}, {7, 5}, {3, 5}}) == Tally{105});
    CHECK(macsOfSizes("aten.bmm.default", {{2, 3, 7}, {2, 7, 5}, {2, 3, 5}}) == Tally{210});
    CHECK(macsOfSizes("aten._weight_int4pack_mm.default", {{3, 64}, {8, 32}, {3, 8}}) == Tally{1536});
    CHECK_FALSE(macsOfSizes("aten.upsample_linear1d.vec", {{1, 2, 4}, {1, 2, 8}}));
    CHECK_FALSE(macsOfSizes("mine.linear_scan.default", {{3, 7}, {3, 7}, {3, 7}}));
    CHECK(macsOfSizes("aten.lstm.input", {{3, 7}, {3, 7}, {3, 7}}) == Tally::unknown());
    CHECK(macsOfSizes("aten.linear_backward.default", {{3, 7}, {3, 7}, {3, 7}}) == Tally::unknown());
}

TEST_CASE("attention is two products, and a bound over a cache", "[work]") {
    CHECK(macsOfSizes("aten.scaled_dot_product_attention.default",
                      {{1, 4, 6, 8}, {1, 2, 10, 8}, {1, 2, 10, 16}, {1, 4, 6, 16}}) == Tally{5760});
    CHECK(macsOfSizes("llama.custom_sdpa.default",
                      {{1, 1, 4, 8}, {1, 128, 2, 8}, {1, 128, 2, 8}, {1, 1, 4, 8}}) ==
          Tally{8192, Extent::Kind::AtMost});
}

TEST_CASE("a count is only as certain as its sizes", "[work]") {
    const auto linearOf = [](Extent rows) {
        return macsOfCall("aten.linear.default", {{rows, {7}}, {{5}, {7}}, {rows, {5}}});
    };
    CHECK(linearOf({48, Extent::Kind::AtMost}) == Tally{1680, Extent::Kind::AtMost});
    CHECK(linearOf({0, Extent::Kind::Unknown}) == Tally::unknown());
    CHECK(linearOf({std::numeric_limits<std::int64_t>::max()}) == Tally::unknown());
    CHECK(formatLargeCount(118013952) == "118 M");
    CHECK(formatLargeCount(999999) == "1.00 M");
}

TEST_CASE("an operator moves only the bytes that it touches", "[work]") {
    const TensorType table = typeOfSizes("float32", {1000, 8});
    const std::vector rows{typeOfSizes("float32", {3, 8})};
    CHECK(bytesMovedBy("aten::embedding.out", std::vector{table, typeOfSizes("int64", {3})}, rows) ==
          Tally{96 + 24 + 96});
    CHECK(bytesMovedBy("aten.slice_copy.Tensor", std::vector{table}, rows) == Tally{96 + 96});
    CHECK(bytesMovedBy("aten::full_like.out", rows, rows) == Tally{96});
    CHECK(bytesMovedBy("Fully Connected (NC, QD8, F32, QC4W) GEMM",
                       std::vector{typeOfSizes("qint8", {3, 10}), typeOfSizes("qint4", {8, 10})},
                       rows) == Tally{30 + 40 + 96});
    CHECK(bytesMovedBy("aten::abs.out", std::vector{typeOfSizes("", {3, 8})}, rows) == Tally::unknown());
    CHECK_FALSE(bytesMovedBy("executorch_prim::et_view.default", rows, rows));
}

}  // namespace etscope
