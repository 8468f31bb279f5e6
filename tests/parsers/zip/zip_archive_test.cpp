#include "parsers/zip/zip_archive.h"

#include <stdexcept>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"

namespace etscope::test {
namespace {

TEST_CASE("An entry is read whole, in part or in pieces", "[zip]") {
    const std::string content = "start" + std::string(600'000, 'x');
    const std::string bytes =
        zipped({{"empty", ""}, {"a/b", content}}, GENERATE(Packing::Stored, Packing::Deflated));
    const ZipArchive archive(asBytes(bytes));
    REQUIRE(archive.find("a/b") == &archive.entries().at(1));
    CHECK(archive.find("b") == nullptr);
    const ZipEntry& entry = archive.entries()[1];
    std::string streamed;
    archive.stream(entry, [&](Bytes piece) { streamed += asText(piece); });
    CHECK((streamed == content && archive.read(entry, content.size()) == content));
    CHECK(archive.head(entry, 5) == "start");
    CHECK(archive.read(archive.entries()[0], 0).empty());
    CHECK_THROWS_WITH(archive.read(entry, content.size() - 1), holds("over the limit"));
}

TEST_CASE("A long stored entry is lent in place, and still checked", "[zip][threads]") {
    const std::string content = "start" + std::string(600'000, 'x');
    const Packing packing = GENERATE(Packing::Stored, Packing::Deflated);
    std::string bytes = zipped({{"first", "other"}, {"second", content}}, packing);
    const ZipArchive archive(asBytes(bytes));
    const auto lend = [&](std::size_t padding, const std::function<void(Bytes)>& user) {
        archive.use(archive.entries().at(1), content.size(), padding, user);
    };
    const auto isInPlace = [&](std::size_t padding) {
        bool inPlace = false;
        lend(padding, [&](Bytes lent) {
            CHECK((asText(lent) == content));
            inPlace = packing == Packing::Stored && asText(lent).data() == &bytes[bytes.find("start")];
        });
        return inPlace;
    };
    CHECK(isInPlace(64) == (packing == Packing::Stored));
    CHECK_FALSE(isInPlace(bytes.size()));

    bytes[bytes.find("second") + 10] ^= 0x55;
    CHECK_THROWS_WITH(lend(64, [](Bytes) {}), holds("'second' cannot be read"));
    CHECK_THROWS_WITH(lend(64, [](Bytes) { throw std::logic_error("bad content"); }),
                      holds("'second' cannot be read"));
}

TEST_CASE("An entry never inflates beyond its stated size", "[zip]") {
    constexpr std::size_t kSizeInDirectory = 24;
    std::string bytes = zipped({{"a", std::string(1'000'000, 'x')}}, Packing::Deflated);
    bytes.replace(bytes.find("PK\1\2") + kSizeInDirectory, 4, std::string("\x10\0\0\0", 4));
    const ZipArchive archive(asBytes(bytes));
    CHECK_THROWS_WITH(archive.read(archive.entries().at(0), 100), holds("more than its stated size"));
}

TEST_CASE("Zip64 fields are understood", "[zip]") {
    const std::string bytes = readFile(fixture("records/zip64.bin"));
    const ZipArchive archive(asBytes(bytes));
    CHECK(archive.read(archive.entries().at(1), 100) == R"({"forward": {"0": 1}})");
}

}  // namespace
}  // namespace etscope::test
