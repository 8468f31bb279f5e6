// Single rules at their limits. refusals_test.cpp holds them all against the real partitioners' verdicts.
#include "model/records/partitioners/partitioner.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

/// A graph whose last node is offered to a partitioner.
class Offer {
public:
    GraphValueId value(const Shape& shape, ValueRole role = ValueRole::Input, const char* dtype = "float32") {
        GraphValue made;
        made.role = role;
        made.type = {dtype, shape};
        return graph_.values.add(made);
    }

    /// Its result has the type of its first input.
    GraphValueId call(const std::string& op, const std::vector<GraphValueId>& inputs,
                      ArgumentList scalars = {}, const char* originalOp = "") {
        scalars.insert(scalars.begin(), inputs.size(), {.position = -1, .kind = ArgumentKind::Tensor});
        GraphValue result = graph_.values[inputs.front()];
        result.role = ValueRole::Computed;
        result.producer = graph_.nodes.nextId();
        Node& node =
            graph_.nodes[graph_.nodes.add({.op = "aten." + op, .originalOp = originalOp, .inputs = inputs})];
        node.outputs.push_back(graph_.values.add(result));
        node.arguments = graph_.argumentLists.add(scalars);
        return node.outputs.front();
    }

    /// Empty if none objects.
    std::string rule(const char* backend, const PartitionerContext& context = {}) const {
        const OfferedNode::Consumers consumers(graph_.nodes.size());
        const RuleResult found =
            partitionerOf(backend)->judge({graph_, consumers, NodeId(graph_.nodes.size() - 1)}, context);
        return std::string(found ? found->rule : "");
    }

private:
    Graph graph_;
};

constexpr const char* kXnnpackId = "XnnpackBackend";
constexpr const char* kVulkanId = "VulkanBackend";

Argument wholeArgument(const char* name, std::int64_t value, int position = 1) {
    return {.position = position, .name = name, .kind = ArgumentKind::Integer, .integer = value};
}

Offer offerOf(const std::string& op, const Shape& shape, const ArgumentList& scalars = {},
              const char* dtype = "float32") {
    Offer offer;
    offer.call(op, {offer.value(shape, ValueRole::Input, dtype)}, scalars);
    return offer;
}

TEST_CASE("XNNPACK's rules for arguments hold at their limits", "[refusals]") {
    const auto rule = [](const std::string& op, const Argument& argument) {
        return offerOf(op, {{2}, {3}}, {argument}).rule(kXnnpackId);
    };
    CHECK(rule("pow.Tensor_Scalar", wholeArgument("exponent", 2)).empty());
    CHECK(rule("pow.Tensor_Scalar", {.name = "exponent", .kind = ArgumentKind::Real, .real = 2}) ==
          "pow-exponent");
    CHECK(rule("slice_copy.Tensor", wholeArgument("step", 1)).empty());
    CHECK(rule("slice_copy.Tensor", wholeArgument("step", 2)) == "slice-step");
    CHECK(rule("unsqueeze_copy.default", wholeArgument("dim", 2)).empty());
    CHECK(rule("unsqueeze_copy.default", wholeArgument("dim", 1)) == "unsqueeze-dim");
    CHECK(rule("_softmax.default", wholeArgument("dim", 1)).empty());
    CHECK(rule("_softmax.default", wholeArgument("dim", -2)) == "softmax-dim");
    CHECK(rule("elu.default", wholeArgument("scale", 2)) == "elu-scale");
    CHECK(rule("cat.default", wholeArgument("dim", 0)) == "cat-inputs");
    CHECK(offerOf("abs.default", {{2}, {0}}).rule(kXnnpackId) == "empty-input");
    CHECK(offerOf("abs.default", Shape(6, {2})).rule(kXnnpackId).empty());
    // A record that gives no types gives no ranks either.
    CHECK(offerOf("mean.dim", {}, {}, "").rule(kXnnpackId).empty());
}

TEST_CASE("The rest of the method decides two of XNNPACK's rules", "[refusals]") {
    const Offer cube = offerOf("pow.Tensor_Scalar", {{2}}, {wholeArgument("exponent", 3)}, "bfloat16");
    CHECK(cube.rule(kXnnpackId) == "bfloat16-option");
    CHECK(cube.rule(kXnnpackId, {.tookBfloat16 = true}) == "pow-exponent");

    const Offer varying = offerOf("abs.default", {{8, Extent::Kind::AtMost}});
    CHECK(varying.rule(kXnnpackId).empty());
    CHECK(varying.rule(kXnnpackId, {.inputsAreFixed = true}) == "data-dependent-size");
}

TEST_CASE("A decomposed linear layer is judged as the layer was", "[refusals]") {
    const auto rule = [](ValueRole weight, ValueRole bias, const char* originalOp) {
        Offer offer;
        const GraphValueId transposed =
            offer.call("permute_copy.default", {offer.value({{4}, {4}}, weight)}, {}, originalOp);
        offer.call("addmm.default", {offer.value({{4}}, bias), offer.value({{2}, {4}}), transposed}, {},
                   originalOp);
        return offer.rule(kXnnpackId);
    };
    using enum ValueRole;
    CHECK(rule(Parameter, Buffer, "aten.linear.default") == "decomposed-early");
    CHECK(rule(Input, Buffer, "aten.linear.default") == "weight-computed");
    CHECK(rule(Parameter, Input, "aten.linear.default") == "weight-computed");
    CHECK(rule(Parameter, Buffer, "aten.addmm.default") == "weight-computed");
    CHECK(offerOf("max_pool2d_with_indices.default", Shape(4, {4})).rule(kXnnpackId) == "decomposed-early");
}

TEST_CASE("Vulkan's rules hold at their limits, and follow its options", "[refusals]") {
    CHECK(offerOf("flip.default", {{16384}}).rule(kVulkanId).empty());
    CHECK(offerOf("flip.default", {{16385}}).rule(kVulkanId) == "texture-size");
    CHECK(offerOf("flip.default", {{2}, {4097}, {1}, {1}}).rule(kVulkanId) == "texture-size");
    CHECK(offerOf("flip.default", {{16385}})
              .rule(kVulkanId, {.compileSpecs = "texture_limits_x=32768"})
              .empty());
    CHECK(offerOf("flip.default", {{2}}).rule(kVulkanId, {.compileSpecs = "require_dynamic_shapes=1"}) ==
          "no-resizing");
    CHECK(
        offerOf("flip.default", {{2}}, {}, "bool").rule(kVulkanId, {.compileSpecs = "skip_bool_tensors=1"}) ==
        "type-by-option");
    CHECK(offerOf("flip.default", {{2}}, {}, "bool")
              .rule(kVulkanId, {.compileSpecs = "skip_bool_tensors=0"})
              .empty());
    CHECK(offerOf("cumsum.default", {{2}}, {}, "int64")
              .rule(kVulkanId, {.compileSpecs = "downcast_64_bit=0"}) == "type-by-option");
    CHECK(offerOf("embedding.default", {{1 << 17}, {1 << 10}}).rule(kVulkanId).empty());
    CHECK(offerOf("embedding.default", {{1 << 17}, {1025}}).rule(kVulkanId) == "embedding-size");
    CHECK(offerOf("convolution.default", Shape(4, {2})).rule(kVulkanId) == "convolution-batch");

    const ArgumentList channels{wholeArgument("dim", 1), wholeArgument("keepdim", 1, 2)};
    CHECK(offerOf("mean.dim", {{1}, {3}, {4}, {4}}, channels).rule(kVulkanId).empty());
    CHECK(offerOf("mean.dim", {{2}, {3}, {4}, {4}}, channels).rule(kVulkanId) == "reduce-dims");
}

}  // namespace
}  // namespace etscope::test
