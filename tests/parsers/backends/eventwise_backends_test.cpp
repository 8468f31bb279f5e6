#include <string>
#include <vector>

#include "tests/parsers/backends/made_up_call.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

template <typename Field>
std::vector<Field> labelFields(const MadeUpCall& call, Field InnerLabel::*field) {
    std::vector<Field> fields;
    for (const InnerLabel& label : call.align().labels) {
        fields.push_back(label.*field);
    }
    return fields;
}

TEST_CASE("A delegate map ties ids to fused and split operators exactly", "[backends]") {
    MadeUpCall call("SomeNpu");
    call.node("aten.add.Tensor", 1).node("aten.relu.default", 2).node("aten.mul.Tensor", 3, {4});
    call.recorded.delegateMap = {
        {"0", {DebugHandle(2), DebugHandle(1)}}, {"1", {DebugHandle(3)}}, {"mul_b", {DebugHandle(3)}}};
    call.event(0).event(1).event("mul_b").event(10).event("mul").namedEvent("upload");
    const Alignment alignment = call.align();
    CHECK(handlesText(alignment) == "1|2 3 3 - - -");
    CHECK(labelFields(call, &InnerLabel::op) ==
          std::vector<std::string>{"aten.add.Tensor + aten.relu.default", "aten.mul.Tensor", "mul_b",
                                   "operator 10", "mul", "upload"});
    CHECK_FALSE(alignment.labels[0].inferred);
    CHECK(formatShapes(alignment.labels[1].inputs, alignment.labels[1].outputs) == "8 4");
    CHECK(alignment.labels[5].role == InnerRole::Phase);
    CHECK(alignment.fits);
    CHECK(call.recognisedAs() == "none");
}

TEST_CASE("QNN's events are counters in their own units", "[backends]") {
    using enum CounterUnit;
    const auto [id, unit, perOperator] = GENERATE(
        table<std::string, CounterUnit, bool>({{"RPC (execute) time (us)", Microseconds, false},
                                               {"Threads (count)", Count, false},
                                               {"Spill (bytes)", Bytes, false},
                                               {"QNN (execute) time", Microseconds, false},
                                               {"Accelerator (execute) time (cycles)", Cycles, false},
                                               {"Num times yield occured", Count, false},
                                               {"Time for initial VTCM acquire", Microseconds, false},
                                               {"aten_linear_default:OpId_17 (cycles)", Cycles, true},
                                               {"aten_linear_default:OpId_17", Microseconds, true},
                                               {"aten_linear_default", Microseconds, true},
                                               {"Input OpId_2 (cycles)", Cycles, true}}));
    CAPTURE(id);
    const Alignment alignment = MadeUpCall("QnnBackend").event(id).align();
    CHECK(alignment.fits);
    CHECK(alignment.labels.at(0).role == InnerRole::Counter);
    CHECK(alignment.labels.at(0).counterUnit == unit);
    CHECK(alignment.labels.at(0).perOperator == perOperator);
}

TEST_CASE("QNN's map counts only for a node of the call that has the operator's name", "[backends]") {
    MadeUpCall call("QnnBackend");
    call.node("aten.linear.default", 4).node("aten.relu.default", 5).node("aten.add.Tensor", 6);
    call.recorded.delegateMap = {{"aten_linear_default@0", {DebugHandle(4)}},
                                 {"output_aten_relu_default@0", {DebugHandle(5)}},
                                 {"output_mutbuf_0_aten_add_tensor@0", {DebugHandle(6)}},
                                 {"aten_tanh_default@0", {DebugHandle(5)}},
                                 {"aten_linear_default_1@0", {DebugHandle(9)}}};
    for (const std::string name : {"aten_linear_default", "aten_relu_default", "aten_add_tensor",
                                   "aten_tanh_default", "aten_linear_default_1"}) {
        call.event(name + ":OpId_1 (cycles)");
    }
    CHECK(handlesText(call.align()) == "4 5 6 - -");
    CHECK(call.recognisedAs() == "QnnBackend");
}

TEST_CASE("Core ML's times are estimates, with their compute unit", "[backends]") {
    MadeUpCall call("CoreMLBackend");
    call.event("features:ios17.conv", R"({"estimatedCost": 0.5, "preferredComputeUnit": "NE"})")
        .event("scores:ios17.softmax", "{");
    CHECK(labelFields(call, &InnerLabel::op) == std::vector<std::string>{"ios17.conv", "ios17.softmax"});
    CHECK(labelFields(call, &InnerLabel::note) ==
          std::vector<std::string>{"compute unit: Neural Engine", ""});
    CHECK(labelFields(call, &InnerLabel::estimated) == std::vector{true, true});
    CHECK(call.recognisedAs() == "CoreMLBackend");
}

TEST_CASE("Neutron's kernels are counters, and its last event is not the model's", "[backends]") {
    MadeUpCall call("NeutronBackend");
    call.recorded.delegateMap = {{"0", {DebugHandle(5)}}, {"1", {}}};
    call.event(0, "\x07").event(1, std::string(1, '\0'));
    CHECK(labelFields(call, &InnerLabel::role) == std::vector(2, InnerRole::Counter));
    CHECK(labelFields(call, &InnerLabel::perOperator) == std::vector{true, false});
    CHECK(handlesText(call.align()) == "5 +");
    CHECK(call.recognisedAs() == "NeutronBackend");
}

TEST_CASE("Arm's backends report phases only", "[backends]") {
    using enum PhaseKind;
    MadeUpCall ethos("EthosUBackend");
    for (const std::string part : {"vela_bin_read()", "handles.input.memcpy()", "NPU"}) {
        ethos.namedEvent("+EthosUBackend::execute()" + part);
    }
    ethos.namedEvent("EthosUBackend::execute()");
    CHECK(labelFields(ethos, &InnerLabel::phaseKind) == std::vector{Setup, Copy, Accelerator, Enclosing});
    CHECK(labelFields(ethos, &InnerLabel::role) == std::vector(4, InnerRole::Phase));
    CHECK(ethos.recognisedAs() == "EthosUBackend");

    MadeUpCall vgf("VgfBackend");
    vgf.event("VGF_COPY_INPUTS")
        .event("VGF_QUEUE_SUBMIT_AND_WAIT_FENCE")
        .event("VGF_DISPATCH_AND_WAIT")
        .event("VGF_EXECUTE");
    CHECK(labelFields(vgf, &InnerLabel::phaseKind) == std::vector{Copy, Enclosing, Accelerator, Enclosing});
    CHECK(labelFields(vgf, &InnerLabel::role) == std::vector(4, InnerRole::Phase));
    CHECK(vgf.recognisedAs() == "VgfBackend");
}

}  // namespace
}  // namespace etscope::test
