#include "parsers/pickle/references.h"

#include <string>

#include "model/records/tensors/tensor_reader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

using namespace std::string_literals;

std::string spelledOut(const RawTensor& tensor) {
    REQUIRE(isDecodable(tensor));
    std::string text = tensor.dtype + " " + formatShape(exactShape(tensor.sizes)) + ":";
    for (TensorReader reader(tensor); !reader.done();) {
        text += " " + reader.nextText();
    }
    return text;
}

TEST_CASE("Both forms that PyTorch writes give the same references", "[pickle]") {
    // `base` was torch.arange(12.).reshape(3, 4); the first two outputs are base.t() and base[1:, 1:3].
    const References references =
        parseReferences(readFile(fixture(GENERATE("pickles/references.pickle", "pickles/references.pt"))));
    const auto& first = references.at("forward").at(0);
    REQUIRE(first.size() == 5);
    CHECK(spelledOut(first[0]) == "float32 4x3: 0 4 8 1 5 9 2 6 10 3 7 11");
    CHECK(spelledOut(first[1]) == "float32 2x2: 5 6 9 10");
    CHECK(spelledOut(first[2]) == "int64 scalar: 3");
    CHECK(spelledOut(first[3]) == "float64 scalar: 2.5");
    CHECK(spelledOut(references.at("forward").at(1).at(0)) == "bfloat16 2: 1.5 -2");
    CHECK(spelledOut(references.at("other").at(0).at(0)) == "uint16 2: 7 65535");
    CHECK(spelledOut(references.at("other").at(1).at(0)) == "float64 scalar: 0.5");
}

TEST_CASE("A record gives its references, or none", "[pickle]") {
    CHECK(readRecordedReferences(asBytes(readFile(fixture("tensors_int8/etrecord.bin"))))
              .at("forward")
              .size() == 2);
    CHECK(readRecordedReferences(asBytes(readFile(fixture("twin_methods/etrecord.bin")))).empty());
}

TEST_CASE("A pickle that is more than data is refused", "[pickle]") {
    const auto [bytes, cause] = GENERATE(table<std::string, std::string>({
        {"ccollections\nCounter\n)R.", "collections.Counter, and etscope reads only plain data"},
        {"\x8c\x05torch\x8c\x04load\x93.", "torch.load, and etscope reads only plain data"},
        {"ctorch\nFloatStorage\n)R.", "its pickle calls"},
        {"ccollections\nOrderedDict\n)\x81.", "opcode 0x81"},
        {"]q\0h\0a."s, "nested too deeply"},
        {"h\x05.", "undefined object"},
        {"X\xff\xff\xff\xff", "truncated"},
        {"NNa.", "unexpected type"},
        {"a.", "empty stack"},
    }));
    CHECK_THROWS_WITH(parseReferences(bytes), holds(cause));
}

TEST_CASE("Every cut of a pickle is refused", "[pickle]") {
    const std::string whole = readFile(fixture("pickles/references.pickle"));
    for (std::size_t length = 0; length < whole.size(); length += 37) {
        CHECK_THROWS_WITH(parseReferences(whole.substr(0, length)), holds("truncated"));
    }
}

}  // namespace
}  // namespace etscope::test
