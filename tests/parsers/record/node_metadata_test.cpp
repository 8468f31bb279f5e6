#include "parsers/record/node_metadata.h"

#include "parsers/record/symbolic_size.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

TEST_CASE("Module paths of every spelling become dotted", "[record]") {
    const auto [stored, dotted] = GENERATE(table<std::string, std::string>({
        {"layers.0", "layers.0"},
        {"L['self']", ""},
        {"L['self'].layers[0].conv", "layers.0.conv"},
        {"getattr(getattr(L['self'].features, '0'), '12').bn", "features.0.12.bn"},
        {"L['self']._modules['blocks']._modules['3']", "blocks.3"},
        {"layers.slice(1, None, None).0", "layers.slice(1, None, None).0"},
    }));
    const std::string text = "L__self__,,m.Net;key@1," + stored + ",torch.nn.Conv2d";
    const std::vector<std::string_view> entries = splitModuleStack(text);
    REQUIRE(entries.size() == 2);
    const ModuleFrame frame = parseModuleFrame(entries[1]).value();
    CHECK(frame.path == dotted);
    CHECK(frame.className == "torch.nn.Conv2d");
}

TEST_CASE("A module stack may name nothing, but not too much", "[record]") {
    CHECK_FALSE(parseModuleFrame(""));
    CHECK(splitModuleStack("a[;];b;").size() == 3);
    CHECK(splitModuleStack(std::string(255, ';')).size() == 256);
    CHECK_THROWS_WITH(splitModuleStack(std::string(256, ';')), holds("over the limit"));
    CHECK_THROWS_WITH(parseModuleFrame("k," + std::string(300, '.') + ",c"), holds("over the limit"));
}

TEST_CASE("A traceback gives frames, whatever its indentation", "[record]") {
    const StackTrace trace = parseStackTrace(
        "File \"C:\\a, b\\m.py\", line 12, in forward\r\n    x = f(x)\n        ^^^^\n  File \"<eval>\", line "
        "3, in g\n");
    CHECK(trace == StackTrace{{"C:\\a, b\\m.py", 12, "forward", "x = f(x)"}, {"<eval>", 3, "g", ""}});
}

TEST_CASE("The original operator is the earliest one in a node's history", "[record]") {
    CHECK(originInHistory(R"("[{\"target\": \"aten.addmm.default\", \"from_node\": [{\"target\": )"
                          R"(\"aten.linear.default\", \"from_node\": [{\"target\": \"x\"}]}]}]")") ==
          "aten.linear.default");
    CHECK(originInHistory(R"("null")").empty());
    CHECK(calledFunction("relu_1;function.relu") == "relu");
    CHECK(calledFunction("add.Tensor_1;OpOverload.add.Tensor") == "add");
    CHECK(calledFunction("mul,_operator.mul") == "mul");
}

TEST_CASE("A symbolic size is bounded only where its bound is certain", "[record]") {
    const auto [expression, shown] = GENERATE(table<std::string, std::string>({
        {"s0", "≤48"},
        {"2*s0 + s1", "≤104"},
        {"((s0 - 1)//2) + 1", "≤24"},
        {"s1**2", "≤64"},
        {"7", "7"},
        {"3*u0", "≤30"},
        {"64 - s0", "?"},
        {"64//s1", "?"},
        {"Mod(s0, 5)", "?"},
        {"s9", "?"},
        {"open", "?"},
        {"(s0", "?"},
        {std::string(9999, '('), "?"},
    }));
    const SymbolBounds bounds{{"s0", 48}, {"s1", 8}, {"3*u0", 30}, {"open", 9223372036854775806}};
    CHECK(formatShape({boundOfSize(expression, bounds)}) == shown);
}

}  // namespace
}  // namespace etscope::test
