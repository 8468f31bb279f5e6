#include "parsers/dump/dump_parser.h"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

Dump dumpFrom(std::string_view bytes) {
    return parseDump(asBytes(bytes), Progress());
}

const EventKey& keyAt(const Dump& dump, std::size_t block, std::size_t position) {
    return dump.keys[dump.patterns[dump.blocks.at(block).pattern].events.at(position)];
}

DumpWriter::EventOffset loggedNumber(DumpWriter& writer) {
    flatbuffers::FlatBufferBuilder& builder = writer.builder();
    const auto value =
        etdump::CreateValue(builder, etdump::ValueKind::Int, 0, 0, etdump::CreateInt(builder, 7));
    return etdump::CreateEvent(builder, 0, 0, etdump::CreateDebugEvent(builder, 0, 0, value));
}

/// Blocks of 100 events, each stamped with its number, that name one of a few instruction sequences.
std::string manyBlocks(const std::vector<int>& firstInstructions) {
    DumpWriter writer;
    std::uint64_t stamp = 0;
    for (const int first : firstInstructions) {
        for (int i = 0; i < 100; ++i, ++stamp) {
            writer.add({.name = "OPERATOR_CALL", .instruction = first + i, .start = stamp, .end = stamp + 1});
        }
        if (first % 2 == 1) {
            writer.add(loggedNumber(writer));
        }
        writer.endBlock();
    }
    return writer.finish();
}

TEST_CASE("A dump from the runtime gives its blocks, keys and patterns", "[dump]") {
    const Dump dump = dumpFrom(readFile(fixture("convnet_xnnpack/etdump.etdp")));

    REQUIRE(dump.blocks.size() == 21);
    CHECK(dump.blocks[0].name == "Default");
    CHECK(dump.blocks[20].name == "Execute");
    CHECK(dump.patterns.size() == 2);
    CHECK(dump.starts.size() == 2 + 20 * 23);
    CHECK(dump.blocks[2].firstEvent == 2 + 23);
    CHECK(keyAt(dump, 0, 1) == EventKey{.name = "Program::load_method"});
    CHECK(keyAt(dump, 1, 22) == EventKey{.name = "Method::execute"});
    CHECK(keyAt(dump, 1, 0).name.empty());
    CHECK(keyAt(dump, 1, 0).instruction == InstructionId(0));
    CHECK_THAT(keyAt(dump, 1, 0).delegateId, holds("Transpose"));
}

TEST_CASE("Delegate ids keep their kind, and metadata comes from a pattern's first block", "[dump]") {
    DumpWriter writer;
    for (const std::string_view metadata : {"first", "second"}) {
        writer.add(loggedNumber(writer));
        writer.add({.instruction = 3, .delegateNumber = 0});
        writer.add({.instruction = 3, .delegateText = "0", .metadata = metadata});
        writer.add({.name = "0", .instruction = 3, .start = 0xFFFFFFF0, .end = 5});
        writer.endBlock("Execute", metadata == "first" ? -1 : 4);
    }
    const Dump dump = dumpFrom(writer.finish());

    const InstructionId third(3);
    CHECK(keyAt(dump, 0, 0) ==
          EventKey{.instruction = third, .delegateId = "0", .delegateIdIsInteger = true});
    CHECK(keyAt(dump, 0, 1) == EventKey{.instruction = third, .delegateId = "0"});
    CHECK(keyAt(dump, 0, 2) == EventKey{.name = "0", .instruction = third});
    REQUIRE(dump.patterns.size() == 1);
    CHECK(dump.patterns[PatternId(0)].metadata == std::map<std::size_t, std::string>{{1, "first"}});
    CHECK(dump.starts == std::vector<std::uint64_t>{0, 0, 0xFFFFFFF0, 0, 0, 0xFFFFFFF0});
    CHECK(dump.ends.back() == 5);
    CHECK_FALSE(dump.blocks[0].bundledInput);
    CHECK(dump.blocks[1].bundledInput == 4);
}

TEST_CASE("A dump that is read on several threads is numbered as if by one", "[dump][threads]") {
    std::mt19937 random(6);
    std::vector<int> firsts;
    std::vector<int> distinct;
    for (unsigned block = 0; block < 420; ++block) {
        firsts.push_back(static_cast<int>(random() % (2 + block / 30)));
        if (std::find(distinct.begin(), distinct.end(), firsts.back()) == distinct.end()) {
            distinct.push_back(firsts.back());
        }
    }
    const std::string bytes = manyBlocks(firsts);
    std::vector<double> fractions;
    const Dump dump = parseDump(asBytes(bytes), Progress([&](std::string_view stage, double done) {
                                    if (stage == "Reading the ETDump") {
                                        fractions.push_back(done);
                                    }
                                }));

    REQUIRE(dump.patterns.size() == distinct.size());
    CHECK(static_cast<int>(dump.keys.size()) == 100 + *std::max_element(distinct.begin(), distinct.end()));
    REQUIRE(dump.starts.size() == 42000);
    std::size_t wrong = 0;
    for (std::size_t row = 0; row < dump.starts.size(); ++row) {
        const std::size_t block = row / 100;
        wrong += dump.starts[row] != row || dump.ends[row] != row + 1 ||
                 dump.blocks[block].firstEvent != block * 100 ||
                 distinct[dump.blocks[block].pattern.index()] != firsts[block] ||
                 keyAt(dump, block, row % 100).instruction != InstructionId(firsts[block] + row % 100);
    }
    CHECK(wrong == 0);
    CHECK(fractions.size() >= 2);
    CHECK(std::is_sorted(fractions.begin(), fractions.end()));

    Progress stopping([&stopping](auto, double done) {
        if (done == 0) {
            stopping.cancel();
        }
    });
    CHECK_THROWS_AS(parseDump(asBytes(bytes), stopping), Cancelled);
}

TEST_CASE("A dump reads the same however it is framed", "[dump]") {
    DumpWriter writer;
    writer.add({.name = "Method::execute", .start = 1, .end = 43});
    writer.endBlock();
    const std::string plain = writer.finishWithoutPrefix();
    REQUIRE(plain.size() < 256);
    const std::string prefixed = dumpOfOneRun(42);
    const std::string prefixAdded = std::string{static_cast<char>(plain.size()), 0, 0, 0} + plain;

    for (const std::string& bytes : {prefixed, plain, prefixed.substr(4), prefixAdded}) {
        for (const std::string& padding : {std::string(), std::string(4099, '\0'), std::string(64, '\xCD')}) {
            CHECK(dumpFrom(bytes + padding).ends == std::vector<std::uint64_t>{43});
        }
        const std::string shifted = "x" + bytes;
        CHECK(dumpFrom(std::string_view(shifted).substr(1)).ends == std::vector<std::uint64_t>{43});
    }
}

TEST_CASE("Damage to a dump is named", "[dump]") {
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    const std::string highBytesReplaced = [&] {
        std::string text;
        for (const char c : dump) {
            text += (c & 0x80) != 0 ? std::string("\xEF\xBF\xBD") : std::string(1, c);
        }
        return text;
    }();

    CHECK_THROWS_WITH(dumpFrom(dump.substr(0, 20000)), holds("truncated: it has 20000 of its 38608 bytes"));
    CHECK_THROWS_WITH(dumpFrom(dump.substr(4, 20000)), holds("damaged or cut short"));
    CHECK_THROWS_WITH(dumpFrom(dump.substr(0, dump.size() - 1)), holds("text mode"));
    CHECK_THROWS_WITH(dumpFrom(replacedAll(dump, "\n", "\r\n")), holds("text-mode copy"));
    CHECK_THROWS_WITH(dumpFrom(replacedAll(dump, "\n", "\r\r\n")), holds("text-mode copy"));
    CHECK_THROWS_WITH(dumpFrom(highBytesReplaced), holds("text-mode copy"));
    CHECK_THROWS_WITH(dumpFrom(asUtf16(dump)), holds("text-mode copy"));
    CHECK_THROWS_WITH(dumpFrom(dump.substr(0, 9000) + std::string(400, '\xFF') + dump.substr(9400)),
                      holds("not a valid FlatBuffer"));
    CHECK_THROWS_WITH(dumpFrom("not a dump at all"), holds("ED00"));
    CHECK_THROWS_WITH(dumpFrom(""), holds("ED00"));
    CHECK_THROWS_WITH(dumpFrom(readFile(fixture("dumps/no_events.etdp"))),
                      holds("EXECUTORCH_ENABLE_EVENT_TRACER"));
}

TEST_CASE("A dump that logged float16 tensors is not blamed on a copy", "[dump]") {
    const char* name = GENERATE("dumps/float16_logged.corrupt", "dumps/float16_logged_midway.corrupt");
    CHECK_THROWS_WITH(dumpFrom(readFile(fixture(name))),
                      holds("record without logging tensors") && !holds("copy"));
}

TEST_CASE("A dump from release 0.1 is refused as such", "[dump]") {
    flatbuffers::FlatBufferBuilder builder;
    const auto profile =
        etdump::CreateProfileEventDirect(builder, "OPERATOR_CALL", 0, 0, -1, nullptr, nullptr, 1, 2);
    const auto events = builder.CreateVector(std::vector{etdump::CreateEvent(builder, profile)});
    const flatbuffers::uoffset_t start = builder.StartTable();
    builder.AddOffset(flatbuffers::FieldIndexToOffset(2), events);
    const flatbuffers::Offset<etdump::Block> block = builder.EndTable(start);
    etdump::FinishSizePrefixedRootBuffer(builder,
                                         etdump::CreateRoot(builder, 0, builder.CreateVector(&block, 1)));

    CHECK_THROWS_WITH(parseDump({builder.GetBufferPointer(), builder.GetSize()}, Progress()),
                      holds("ExecuTorch 0.1"));
}

TEST_CASE("A dump that points at the same data over and over is refused", "[dump]") {
    DumpWriter writer;
    flatbuffers::FlatBufferBuilder& builder = writer.builder();
    DumpWriter::EventOffset repeated;
    std::string cause = "more often than the limit";
    SECTION("one event") {
        repeated = writer.add({.name = "OPERATOR_CALL"});
    }
    SECTION("one long name") {
        repeated = writer.add({.name = std::string(100'000, 'x')});
    }
    SECTION("one list of one tensor") {
        const auto list = builder.CreateVector(std::vector(20'000, etdump::CreateTensor(builder)));
        const auto value = etdump::CreateValue(builder, etdump::ValueKind::TensorList, 0,
                                               etdump::CreateTensorList(builder, list));
        repeated = etdump::CreateEvent(builder, 0, 0, etdump::CreateDebugEvent(builder, 0, 0, value));
        cause = "not a valid FlatBuffer";
    }
    for (int i = 0; i < 2000; ++i) {
        writer.add(repeated);
    }
    writer.endBlock();

    CHECK_THROWS_WITH(dumpFrom(writer.finish()), holds(cause));
}

}  // namespace
}  // namespace etscope::test
