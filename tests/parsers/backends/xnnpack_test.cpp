#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/parsers/backends/made_up_call.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

using Tag = XnnTag;

constexpr const char* kAddEvent = "Add (ND)";
constexpr const char* kClampEvent = "Clamp (NC)";
constexpr const char* kConvEvent = "Convolution (NHWC, F32) IGEMM";
constexpr const char* kConvertEvent = "Convert (NC)";
constexpr const char* kGeluEvent = "GELU (NC)";
constexpr const char* kLinearEvent = "Fully Connected (NC, F32) GEMM";
constexpr const char* kReshapeEvent = "Static Reshape (NC)";
constexpr const char* kSliceEvent = "Slice (ND, X32)";
constexpr const char* kTransposeEvent = "Transpose (ND, X32)";
constexpr const char* kNovelEvent = "Frobnicate (ND)";

MadeUpCall xnnCall(const XnnChain& chain, const std::vector<std::string>& events) {
    MadeUpCall call("XnnpackBackend");
    call.blob = chain.blob();
    return call.xnnEvents(events);
}

std::string xnnHandles(const XnnChain& chain, const std::vector<std::string>& events) {
    return handlesText(xnnCall(chain, events).align());
}

TEST_CASE("An XNNPACK event gets its node's handle and shapes, marked as inferred", "[backends]") {
    MadeUpCall call = xnnCall({{Tag::Transpose}, {.tag = Tag::Conv, .handle = 4, .elements = 32}},
                              {kTransposeEvent, kConvEvent});
    const Alignment alignment = call.align();
    CHECK(handlesText(alignment) == "+ 4");
    const InnerLabel& conv = alignment.labels[1];
    CHECK(conv.op == kConvEvent);
    CHECK(alignment.labels[0].op == "Transpose (ND, X32) (inserted)");
    CHECK(conv.inferred);
    CHECK(conv.placement == Placement::Invented);
    CHECK(formatShapes(conv.inputs, conv.outputs) == "8 8 32");
    CHECK(call.recognisedAs() == "XnnpackBackend");

    call.dynamic = true;
    const InnerLabel bounded = call.align().labels[1];
    CHECK(formatShapes(bounded.inputs, bounded.outputs) == "≤8 8 ≤32");
}

TEST_CASE("The library's rewrites are foreseen from the blob", "[backends]") {
    SECTION("a clamp is fused only into a node that can take it") {
        CHECK(xnnHandles({{Tag::Conv, 1}, {Tag::Clamp, 2}, {Tag::Reshape, 3}, {Tag::Clamp, 4}},
                         {kConvEvent, kClampEvent}) == "1 4");
    }
    SECTION("only a 1x1 convolution runs as a matrix product") {
        CHECK(xnnHandles({{Tag::Conv, 1}, {.tag = Tag::Conv, .handle = 2, .window = 1}}, {kLinearEvent}) ==
              "2");
    }
    SECTION("merged reshapes are charged together, unless each has its event") {
        const XnnChain chain{{Tag::Reshape, 1}, {Tag::Reshape, 2}};
        CHECK(xnnHandles(chain, {kReshapeEvent}) == "1|2");
        CHECK(xnnHandles(chain, {kReshapeEvent, kReshapeEvent}) == "1 2");
    }
    SECTION("a dynamic quantisation is packed by the layer that reads it") {
        CHECK(xnnHandles({{Tag::Convert, 1}, {Tag::Convert, 2, 9}, {Tag::FullyConnected, 3}},
                         {kConvertEvent, "Fully Connected (NC, QD8, F32, QC8W) GEMM"}) == "1 3");
    }
    SECTION("a look-up table goes to its activation, not to the handle that a conversion borrowed") {
        const Alignment alignment =
            xnnCall({{Tag::Convert, 1, 3},
                     {Tag::Conv, 2, 3},
                     {Tag::Convert, 2},
                     {Tag::Hardswish, 3},
                     {Tag::Convert, 4, 3}},
                    {kConvertEvent, "Convolution (NHWC, QC8) IGEMM", "Invalid Unary Op"})
                .align();
        CHECK(handlesText(alignment) == "1 2 3");
        CHECK(alignment.labels[2].op == "Lookup Table");
        CHECK(alignment.cost == 0);
    }
    SECTION("packing steps belong to no node") {
        CHECK(xnnHandles({{Tag::FullyConnected, 1}}, {"Pack LH (X32)", kLinearEvent}) == "+ 1");
    }
}

TEST_CASE("Alignments of equal merit give all their candidates", "[backends]") {
    CHECK(xnnHandles({{Tag::Transpose, 1}, {Tag::Transpose, 2}, {Tag::Add, 3}},
                     {kTransposeEvent, kAddEvent}) == "1|2 3");
    // It may be the backend's own, so the other's module would be a guess.
    CHECK(xnnHandles({{Tag::Transpose}, {Tag::Transpose, 2}}, {kTransposeEvent}) == "-");
}

TEST_CASE("An unknown event gets no handle and leaves its neighbours theirs", "[backends]") {
    const XnnChain chain{{Tag::Conv, 1}, {Tag::Conv, 2}, {Tag::Conv, 3}};
    CHECK(xnnHandles(chain, {kConvEvent, kNovelEvent, kConvEvent}) == "1 - 3");
    CHECK(xnnHandles(chain, {kNovelEvent, kConvEvent, kConvEvent, kConvEvent}) == "- 1 2 3");
    CHECK(xnnCall(chain, {kNovelEvent, kNovelEvent, kNovelEvent}).align().fits);
}

/// A made-up partition and its events, with each event's true handle, or 0.
struct SeededXnnRun {
    XnnChain chain;
    std::vector<std::string> events;
    std::vector<int> truth;

    explicit SeededXnnRun(unsigned seed) {
        const std::vector<std::pair<Tag, std::string>> kinds{
            {Tag::Conv, kConvEvent},  {Tag::FullyConnected, kLinearEvent}, {Tag::Add, kAddEvent},
            {Tag::Gelu, kGeluEvent},  {Tag::Transpose, kTransposeEvent},   {Tag::Convert, kConvertEvent},
            {Tag::Slice, kSliceEvent}};
        std::mt19937 random(seed);
        // One kind of surprise at a time: a drop beside an insertion looks just like a rename.
        int calm = 0;
        for (int handle = 1; handle <= 60; ++handle) {
            const auto& [tag, event] = kinds[random() % kinds.size()];
            chain.add({tag, handle});
            const auto fate = calm-- > 0 ? 3 : random() % 12;
            calm = fate < 3 ? 5 : calm;
            if (fate == 0) {
                log(kNovelEvent, 0);
            }
            if (fate != 1) {
                log(fate == 2 ? kNovelEvent : event, fate == 2 ? 0 : handle);
            }
            if ((tag == Tag::Conv || tag == Tag::Add) && random() % 2 == 0) {
                chain.add({Tag::Clamp, 1000 + handle});
            }
        }
    }

    void log(const std::string& event, int handle) {
        events.push_back(event);
        truth.push_back(handle);
    }
};

TEST_CASE("Seeded drops, insertions and renames never give an event a wrong node", "[backends]") {
    std::size_t known = 0;
    std::size_t exact = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        const SeededXnnRun run(seed);
        const Alignment alignment = xnnCall(run.chain, run.events).align();
        REQUIRE(alignment.fits);
        for (std::size_t event = 0; event < run.events.size(); ++event) {
            const std::vector<DebugHandle>& handles = alignment.labels[event].handles;
            CAPTURE(seed, event);
            REQUIRE((handles.empty() || std::ranges::count(handles, DebugHandle(run.truth[event])) == 1));
            known += run.truth[event] != 0 ? 1 : 0;
            exact += handles.size() == 1 ? 1 : 0;
        }
    }
    CHECK(exact * 100 >= known * 97);
}

TEST_CASE("Events tell XNNPACK partitions apart", "[backends]") {
    const XnnChain prefill{{Tag::Add, 1}, {Tag::Slice, 2}, {Tag::FullyConnected, 3}};
    const XnnChain decode{{Tag::Add, 1}, {Tag::FullyConnected, 3}};
    const auto cost = [](const XnnChain& chain, const std::vector<std::string>& events) {
        return xnnCall(chain, events).align().cost;
    };
    CHECK(cost(decode, {kAddEvent, kLinearEvent}) < cost(prefill, {kAddEvent, kLinearEvent}));
    CHECK(cost(prefill, {kAddEvent, kSliceEvent, kLinearEvent}) <
          cost(decode, {kAddEvent, kSliceEvent, kLinearEvent}));

    CHECK_FALSE(xnnCall(prefill, {kConvEvent, kConvEvent, kConvEvent, kGeluEvent}).align().fits);
    const XnnChain quantised{{Tag::Convert, 1, 3}, {Tag::Conv, 2, 3}};
    CHECK(xnnCall(quantised, {kConvertEvent, "Convolution (NHWC, QC8) IGEMM"}).align().fits);
    CHECK_FALSE(xnnCall(quantised, {kConvertEvent, kConvEvent}).align().fits);
    CHECK_FALSE(xnnCall(decode, {}).event(7).align().fits);
    CHECK(xnnCall(decode, {}).namedEvent("mine").align().fits);
}

TEST_CASE("A node that lost its handle finds it again between its neighbours", "[backends]") {
    MadeUpCall call =
        xnnCall({{Tag::Conv, 1}, {Tag::Gelu, 3}, {Tag::DepthwiseConv}, {Tag::Gelu, 5}, {Tag::DepthwiseConv}},
                {kConvEvent, kGeluEvent, kConvEvent, kGeluEvent, kConvEvent});
    CHECK(handlesText(call.align()) == "1 3 - 5 -");
    const std::string norm = "aten._native_batch_norm_legit_no_training.default";
    call.node("aten.convolution.default", 1)
        .node(norm, 2)
        .node("aten.gelu.default", 3)
        .node(norm, 4)
        .node("aten.gelu.default", 5);
    call.node(norm, 6, {16});
    CHECK(handlesText(call.align()) == "1 3 4 5 -");
}

TEST_CASE("Without a blob, the record's nodes are aligned", "[backends]") {
    MadeUpCall call("XnnpackBackend");
    call.xnnEvents({kTransposeEvent, kConvEvent, kConvEvent, kLinearEvent});
    CHECK(handlesText(call.align()) == "- - - -");

    call.node("aten.convolution.default", 1)
        .node("aten._native_batch_norm_legit_no_training.default", 2)
        .node("aten.relu.default", 3);
    call.node("aten.convolution.default", 4).node("aten.view_copy.default", 5).node("aten.addmm.default", 6);
    const Alignment alignment = call.align();
    CHECK(handlesText(alignment) == "+ 1 4 6");
    CHECK(alignment.fits);
    // The view has no event, but that is too weak to count against a method.
    CHECK(alignment.cost == 0);
    CHECK(call.node("aten.slice_copy.Tensor", 7, {4}).align().cost > 0);
}

TEST_CASE("A record of another export contradicts the blob", "[backends]") {
    const auto against = [](int handle, std::int64_t elements) {
        return xnnCall({{Tag::Transpose}, {Tag::Conv, 1}}, {})
            .node("aten.convolution.default", handle, {elements})
            .contradiction();
    };
    CHECK(against(1, 8).empty());
    CHECK_THAT(against(2, 8), holds("debug handle 1"));
    CHECK_THAT(against(1, 48), holds("a different shape"));
    for (const char* op : {"aten.relu.default", "quantized_decomposed.dequantize_per_tensor.default"}) {
        CHECK_THAT(xnnCall({{Tag::Conv, 1}}, {}).node(op, 1).contradiction(), holds("a different operator"));
    }
}

TEST_CASE("A damaged blob is survived, and still labels every event", "[backends]") {
    const MadeUpCall whole =
        xnnCall({{Tag::Convert, 1, 3}, {Tag::Conv, 2}, {Tag::Clamp, 3}, {Tag::Reshape}, {Tag::Reshape, 4}},
                {kConvertEvent, kConvEvent, kReshapeEvent})
            .node("aten.convolution.default", 2);
    std::mt19937 random(3);
    for (std::size_t at = 0; at < whole.blob.size(); ++at) {
        MadeUpCall call = whole;
        call.blob[at] = static_cast<char>(random() % 2 == 0 ? random() % 48 : random());
        REQUIRE(call.align().labels.size() == 3);
        call.blob.resize(at);
        REQUIRE(call.align().labels.size() == 3);
    }
}

}  // namespace
}  // namespace etscope::test
