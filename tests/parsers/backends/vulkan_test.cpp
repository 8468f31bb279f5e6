#include <string>

#include <fmt/format.h>

#include "tests/parsers/backends/made_up_call.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

std::string shaderId(const std::string& op, const std::string& shader, int operatorId, int outputSize = 8) {
    return fmt::format(
        R"({{"operator": {{"name": "{}", "args": [{{"type": "TENSOR", "dtype": "Half", "sizes": [2, 4]}}, )"
        R"({{"type": "DOUBLE", "value": inf}}, {{"type": "TENSOR", "dtype": "Float", "sizes": [{}]}}]}}, )"
        R"("kernel_name": "{}", "operator_id": {}, "dispatch_id": 0}})",
        op, outputSize, shader, operatorId);
}

TEST_CASE("A shader shows its operator, name and shapes, even when its id is not valid JSON", "[backends]") {
    MadeUpCall call("VulkanBackend");
    call.event(shaderId("aten.add.Tensor", "binary_add_float", 1))
        .event(R"({Blit_Float_to_Half, "dispatch_id": 1})");
    const Alignment alignment = call.align();
    const InnerLabel& add = alignment.labels[0];
    CHECK(add.op == "aten.add.Tensor");
    CHECK(add.note == "shader binary_add_float");
    CHECK(add.placement == Placement::OwnClock);
    CHECK(formatShapes(add.inputs, add.outputs) == "2x4 8");
    CHECK(add.inputs.front().dtype == "float16");
    CHECK(alignment.labels[1].note == "shader Blit_Float_to_Half");
    CHECK(alignment.labels[1].inserted);
    CHECK(call.recognisedAs() == "VulkanBackend");
}

TEST_CASE("Vulkan's operators are aligned by family and shape, and its map is ignored", "[backends]") {
    MadeUpCall call("VulkanBackend");
    call.node("aten.convolution.default", 1)
        .node("aten.relu.default", 2)
        .node("aten.pow.Tensor_Scalar", 3)
        .node("aten.mean.dim", 4);
    call.node("aten.add.Tensor", 5, {4}).node("aten.add.Tensor", 6, {16});
    call.recorded.delegateMap["0"] = {DebugHandle(2)};
    const std::string conv = "et_vk.conv_with_clamp.default";
    call.event("ETVK_COPY_INPUTS").event(shaderId(conv, "nchw_to_image_float", 7));
    call.event(shaderId(conv, "im2col", 8)).event(shaderId(conv, "conv2d_gemm", 8));
    call.event(shaderId("et_vk.rms_norm.default", "rms_norm", 9))
        .event(shaderId("aten.clone.default", "view", 10));
    call.event(shaderId("aten.add.Tensor", "binary_add", 11, 16))
        .event(shaderId("aten.add.Tensor", "image_to_nchw", 12, 16));
    const Alignment alignment = call.align();
    CHECK(handlesText(alignment) == "- + 1 1 - + 6 +");
    CHECK(alignment.fits);
    CHECK(alignment.labels[0].role == InnerRole::Phase);
    CHECK(alignment.labels[0].phaseKind == PhaseKind::Copy);
    // A staging shader's operator and shapes are its neighbour's.
    CHECK(alignment.labels[7].op == "staging copy out (inserted)");
    CHECK(alignment.labels[7].outputs.empty());
}

TEST_CASE("Older Vulkan ids are aligned by their shaders' names", "[backends]") {
    MadeUpCall call("VulkanBackend");
    call.node("aten.convolution.default", 1).node("aten.relu.default", 2).node("aten.addmm.default", 3);
    call.event("nchw_to_image_float_0").event("conv2d_clamp_float_1").event("addmm_naive_float_2");
    CHECK(handlesText(call.align()) == "+ 1 3");
    CHECK(call.recognisedAs() == "VulkanBackend");
    CHECK_FALSE(call.event("Add (ND) #1").align().fits);
}

}  // namespace
}  // namespace etscope::test
