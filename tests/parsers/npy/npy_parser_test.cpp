#include "parsers/npy/npy_parser.h"

#include "model/base/error.h"
#include "model/records/tensors/tensor_reader.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

std::string npyFile(const std::string& type, const std::string& fortran, const std::string& shape,
                    std::string_view data) {
    const std::string header =
        "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header +
           std::string(data);
}

std::string npyElements(const std::string& file) {
    const RawTensor tensor = parseNpy(asBytes(file));
    std::string text;
    for (TensorReader reader(tensor); !reader.done();) {
        text += asText(reader.nextBytes());
    }
    return text;
}

TEST_CASE("A .npy file is read in either order, and with any rank", "[npy]") {
    CHECK(npyElements(npyFile("|u1", "False", "(2, 3)", "abcdef")) == "abcdef");
    CHECK(npyElements(npyFile("|u1", "True", "(2, 3)", "abcdef")) == "acebdf");
    CHECK(npyElements(npyFile("<i2", "False", "(2,)", "abcd")) == "abcd");
    CHECK(npyElements(npyFile("<f4", "False", "()", "abcd")) == "abcd");
}

TEST_CASE("A .npy file that is damaged, or holds objects, is refused", "[npy]") {
    CHECK_THROWS_WITH(npyElements(npyFile("|O", "False", "(1,)", "pickle")), holds("its dtype is |O"));
    for (const char* shape : {"(-1,)", "(x,)", "(4611686018427387904, 8)", "(2"}) {
        CHECK_THROWS_AS(npyElements(npyFile("|u1", "False", shape, "abcdef")), FormatError);
    }
    const std::string whole = npyFile("|u1", "False", "(2, 3)", "abcdef");
    for (std::size_t length = 0; length < whole.size(); ++length) {
        CHECK_THROWS_AS(npyElements(whole.substr(0, length)), FormatError);
    }
}

}  // namespace
}  // namespace etscope::test
