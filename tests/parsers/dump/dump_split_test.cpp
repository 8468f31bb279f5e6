// What runners and serial lines put around a dump, and into it.
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

using RunTicks = std::vector<std::uint64_t>;

/// Opens a folder that holds only this, under a name that says nothing.
Bundle bundleOfCapture(const std::string& content) {
    const ScratchFolder folder;
    writeFile(folder / "capture", content);
    return readBundle({{folder.path()}}, Progress());
}

RunTicks runTicksIn(const std::string& content) {
    RunTicks ticks;
    for (const Input<Dump>& dump : bundleOfCapture(content).dumps) {
        ticks.push_back(dump.content.ends.at(0) - dump.content.starts.at(0));
    }
    return ticks;
}

std::string inTextMode(const std::string& bytes) {
    return replacedAll(bytes, "\n", "\r\n");
}

}  // namespace

TEST_CASE("All dumps of a file are read", "[dump]") {
    const std::string a = dumpOfOneRun(1);
    const std::string b = dumpOfOneRun(2);
    const auto inBuffer = [](std::string dump) { return dump.append((3U << 20U) - dump.size(), '\xCD'); };
    CHECK(runTicksIn(a + b + a) == RunTicks{1, 2, 1});
    CHECK(runTicksIn(a + "\n" + b + std::string(5001, '\0') + a + "\n") == RunTicks{1, 2, 1});
    CHECK(runTicksIn(inBuffer(a) + inBuffer(b) + inBuffer(b) + inBuffer(a)) == RunTicks{1, 2, 2, 1});
    CHECK(runTicksIn(a + b.substr(4) + a.substr(4) + b) == RunTicks{1, 2, 1, 2});
    CHECK(runTicksIn(gzipped(a) + gzipped(b)) == RunTicks{1, 2});
    CHECK(bundleOfCapture(a + b).dumps.at(1).name == "capture (dump 2)");
    CHECK_THROWS_WITH(runTicksIn(a + b.substr(0, 40)), holds("capture (dump 2): the dump is truncated"));
}

TEST_CASE("A time that spells the identifier starts no dump", "[dump]") {
    DumpWriter writer;
    writer.add({.name = "Method::execute", .start = 0x3030'4445'0000'0008, .end = 0x3030'4445'0000'000C});
    writer.endBlock();
    CHECK(runTicksIn(writer.finishWithoutPrefix()) == RunTicks{4});
}

TEST_CASE("Long padding is not read, even to tell a copy", "[dump]") {
    const ScratchFolder folder;
    for (const char* name : {"a.etdp", "b.etdp"}) {
        // Past the padding that is searched, the two files differ.
        writeFile(folder / name, dumpOfOneRun(7) + std::string(2U << 20U, '\0') + name);
        std::filesystem::resize_file(folder / name, std::uint64_t{3} << 30U);
    }
    CHECK(readBundle({{folder.path()}}, Progress()).dumps.size() == 1);
}

TEST_CASE("A dump that was written in text mode is restored, with a note", "[dump]") {
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    const Bundle original = bundleOfCapture(dump);
    CHECK(original.diagnostics.empty());
    const Bundle restored = bundleOfCapture(inTextMode(dump + dump + std::string(900, '\0')));
    REQUIRE(restored.dumps.size() == 2);
    CHECK(restored.dumps[1].content.starts == original.dumps[0].content.starts);
    CHECK(restored.dumps[1].content.ends == original.dumps[0].content.ends);
    CHECK(restored.diagnostics.at(0).code == "text-mode-dump");
    CHECK_THROWS_WITH(runTicksIn(inTextMode(inTextMode(dump))), holds("text"));
}

TEST_CASE("Line ends in a dump's size and times survive text mode, and its absence", "[dump]") {
    // The run ends at 0x0A0D, which is CR LF.
    constexpr std::uint64_t kTicks = 0x0A0C;
    std::string dump = dumpOfOneRun(kTicks);
    CHECK(runTicksIn(dump + std::string(1, '\0')) == RunTicks{kTicks});
    CHECK(runTicksIn(inTextMode(dump)) == RunTicks{kTicks});
    dump.replace(0, 2, "\x04\x0A").resize(0x0A08);
    CHECK(runTicksIn(inTextMode(dump + dump)) == RunTicks{kTicks, kTicks});
}

TEST_CASE("A log may start with zeros or a spinner", "[log]") {
    const std::string log = "running\n" + base64(dumpOfOneRun(5)) + "\n";
    for (const std::string& noise : {std::string(4000, '\0'), std::string(100'000, '\0'),
                                     "flashing " + replacedAll(std::string(2000, '.'), ".", "|\b/\b")}) {
        CHECK(runTicksIn(noise + log) == RunTicks{5});
    }
    CHECK_THROWS_WITH(runTicksIn(std::string(9000, '\0')), holds("holds no ETDump"));
}

}  // namespace etscope::test
