#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "model/queries/contents/memory_map.h"
#include "parsers/program/program_parser.h"
#include "tests/model/reports/content_reports.h"
#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/program_writer.h"

namespace etscope::test {
namespace {

/// `offset:first-last` for each.
Texts lifetimesIn(const std::string& bytes) {
    Texts spans;
    for (const Lifetime& tensor : findLifetimes(parseProgram(asBytes(bytes)).methods.at(0))) {
        spans.push_back(std::to_string(tensor.offset) + ":" + std::to_string(tensor.first.value()) + "-" +
                        std::to_string(tensor.last.value()));
    }
    return spans;
}

bool overlapInSpaceAndTime(const Lifetime& a, const Lifetime& b) {
    return a.offset < b.offset + b.bytes && b.offset < a.offset + a.bytes && a.first <= b.last &&
           b.first <= a.last;
}

TEST_CASE("A view counts once, and keeps its base alive", "[contents]") {
    ProgramWriter writer;
    const int input = writer.planned({4}, 0);
    const int base = writer.planned({4}, 16);
    const int other = writer.planned({4}, 32);
    const int output = writer.planned({4}, 48);
    writer.kernel("aten::relu", {input, base, base});
    int view = 0;
    SECTION("one that has no instruction") {
        view = writer.planned({2, 2}, 16);
        writer.jump(writer.integer(1), 2);
    }
    SECTION("one that a kernel makes") {
        view = writer.unplanned({2, 2});
        writer.kernel("executorch_prim::et_view", {base, view});
    }
    SECTION("one that a branch moves") {
        view = writer.planned({4}, 64);
        writer.move(base, view);
    }
    writer.kernel("aten::ones", {other, other});
    writer.kernel("aten::cat", {writer.tensorList({view, other}), output, output});
    CHECK(lifetimesIn(writer.finish({input}, {output})) == Texts{"0:0-0", "16:0-3", "32:2-3", "48:3-3"});
}

TEST_CASE("What a loop reads lasts to its end, and state throughout", "[contents]") {
    ProgramWriter writer;
    const int before = writer.planned({4}, 0);
    const int within = writer.planned({4}, 16);
    const int state = writer.planned({4}, 32);
    const int after = writer.planned({4}, 48);
    writer.kernel("aten::ones", {before, before});
    writer.kernel("aten::add", {before, state, within, within});
    writer.jump(writer.integer(0), 1);
    writer.kernel("aten::ones", {after, after});
    CHECK(lifetimesIn(writer.finish({}, {})) == Texts{"0:0-2", "32:0-3", "16:1-1", "48:3-3"});
}

TEST_CASE("The tensor beside another is the nearest that is alive with it", "[contents]") {
    const auto at = [](int offset, int first, int last) {
        return Lifetime{1, offset, 8, InstructionId(first), InstructionId(last)};
    };
    const std::vector tensors{at(16, 2, 4), at(0, 0, 2), at(24, 5, 6), at(64, 3, 3), at(32, 4, 9)};
    CHECK(tensorBeside(tensors, 0, ArenaSide::Above) == std::size_t{4});
    CHECK(tensorBeside(tensors, 0, ArenaSide::Below) == std::size_t{1});
    CHECK_FALSE(tensorBeside(tensors, 2, ArenaSide::Below));
}

TEST_CASE("Live bytes are the union of the live addresses", "[contents]") {
    std::mt19937 random(GENERATE(1, 2, 3));
    std::vector<Lifetime> tensors(30);
    for (Lifetime& tensor : tensors) {
        tensor = {1, static_cast<int>(random() % 100), static_cast<int>(1 + random() % 20),
                  InstructionId(random() % 40)};
        tensor.last = InstructionId(tensor.first.value() + random() % 8);
    }
    const std::vector<LiveStep> steps = liveBytes(tensors);
    CHECK(steps.back().bytes == 0);
    for (std::int64_t now = steps.front().from; now <= steps.back().from; ++now) {
        std::set<std::int64_t> addresses;
        for (const Lifetime& tensor : tensors) {
            for (std::int64_t byte = 0;
                 tensor.first.value() <= now && now <= tensor.last.value() && byte < tensor.bytes; ++byte) {
                addresses.insert(tensor.offset + byte);
            }
        }
        CHECK(std::prev(std::ranges::upper_bound(steps, now, {}, &LiveStep::from))->bytes ==
              std::ssize(addresses));
    }
}

TEST_CASE("Lifetimes never contradict the planner", "[contents]") {
    const auto profile = openPaths({fixture(GENERATE(
        "llm_dynamic_forward/model.pte", "convnet_portable/model.pte", "convnet_release_0_4/model.pte"))});
    const ArenaMap map = readMemoryMaps(*profile, {}, Progress()).at(0);
    CHECK(map.peak.bytes <= map.plannedBytes);
    CHECK(map.peak.bytes > map.plannedBytes / 2);
    for (auto tensor = map.tensors.begin(); tensor != map.tensors.end(); ++tensor) {
        CHECK(std::none_of(map.tensors.begin(), tensor,
                           [&](const Lifetime& other) { return overlapInSpaceAndTime(*tensor, other); }));
    }
}

TEST_CASE("The tensors at the peak add up to it, and have modules", "[contents]") {
    const auto profile = openPaths({sampleFolder()});
    CHECK(columnOf<std::int64_t>(runReport("memory", *profile, {}, Progress()), "planned_bytes") ==
          Integers{150880, 204992, 8448});
    const Filter decode{.method = "decode"};
    const Table arena = runReport("memory", *profile, decode, Progress());
    CHECK(columnOf<std::int64_t>(arena, "state_bytes") == Integers{std::int64_t{4} * 16384});
    const Table peak = runReport("peak-tensors", *profile, decode, Progress());
    const Integers sizes = columnOf<std::int64_t>(peak, "bytes");
    CHECK(Integers{std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0})} ==
          columnOf<std::int64_t>(arena, "peak_live_bytes"));
    CHECK(columnOf<std::string>(peak, "module").front() == "layers.0.attention");
    CHECK(runReport("peak-tensors", *profile, {.method = "decode", .module = "layers.0"}, Progress())
              .rows.size() == 4);
}

TEST_CASE("Allocations that an application logged are listed", "[contents]") {
    DumpWriter writer;
    flatbuffers::FlatBufferBuilder& builder = writer.builder();
    writer.add({.name = "Method::execute", .start = 1, .end = 9});
    writer.add(etdump::CreateEvent(builder, 0, etdump::CreateAllocationEvent(builder, 1, 4096)));
    writer.endBlock();
    const ScratchFolder folder;
    writeFile(folder / "a.etdp", dumpOfOneRun(5));
    writeFile(folder / "b.etdp", writer.finish());
    const Table table = runReport("allocations", *openPaths({folder.path()}), {}, Progress());
    CHECK(columnOf<std::int64_t>(table, "block") == Integers{1});
    CHECK(columnOf<std::int64_t>(table, "bytes") == Integers{4096});
}

TEST_CASE("Lifetimes that make no sense are refused when read back", "[contents]") {
    const auto profile = openPaths({fixture("control_flow/model.pte")});
    profile->writableDatabase()
        .prepare(GENERATE("UPDATE et_lifetime SET bytes = 0", "UPDATE et_lifetime SET last = -1",
                          "UPDATE et_lifetime SET offset = 9223372036854775807"))
        .run();
    CHECK_THROWS_WITH(runReport("memory", *profile, {}, Progress()), holds("impossible tensor"));
}

}  // namespace
}  // namespace etscope::test
