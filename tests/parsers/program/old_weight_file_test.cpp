#include <array>
#include <cstring>

#include "parsers/program/weight_file_parser.h"
#include "schemas/weight_file_generated.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

/// The header goes between the identifier and the tables, whose offsets count from where they stand.
std::string withWeightHeader(const flatbuffers::FlatBufferBuilder& builder, std::uint64_t dataBytes) {
    constexpr std::uint32_t kHeaderBytes = 40;
    std::string file(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize());
    const std::array<std::uint64_t, 4> fields{kHeaderBytes, file.size(), kHeaderBytes + file.size(),
                                              dataBytes};
    std::string header = "FH01" + std::string(kHeaderBytes - 4, '\0');
    std::memcpy(&header[8], fields.data(), sizeof fields);
    file.insert(8, header);
    flatbuffers::WriteScalar(file.data(), flatbuffers::ReadScalar<std::uint32_t>(file.data()) + kHeaderBytes);
    return file + std::string(dataBytes, '\0');
}

TEST_CASE("A .ptd of release 0.6 has tensors within one segment", "[program]") {
    flatbuffers::FlatBufferBuilder builder;
    const std::vector sizes{2, 3};
    const std::vector tensors{ptd::CreateOldTensorDirect(builder, "a", 6, &sizes, nullptr, 0, 0),
                              ptd::CreateOldTensorDirect(builder, "b", 1, &sizes, nullptr, 0, 32)};
    const std::vector segments{ptd::CreateSegment(builder, 0, 48), ptd::CreateSegment(builder, 48, 16)};
    const std::vector entries{ptd::CreateEntryDirect(builder, "blob", 1)};
    builder.Finish(ptd::CreateOldRootDirect(builder, 0, 16, &tensors, &segments, &entries), "FT01");

    const WeightFile file = parseWeightFile(asBytes(withWeightHeader(builder, 64)));
    REQUIRE(file.weights.size() == 3);
    CHECK(file.weights[0].bytes == 24);
    CHECK(file.weights[1].type == TensorType{"int8", {{2}, {3}}});
    CHECK(file.weights[1].offset == file.weights[0].offset + 32);
    CHECK_FALSE(file.weights[2].type);
    CHECK(file.weights[2].bytes == 16);
}

}  // namespace
}  // namespace etscope::test
