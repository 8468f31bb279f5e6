#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "model/base/statistics.h"
#include "model/display/timeline/captions.h"
#include "model/display/timeline/occurrences.h"
#include "model/display/timeline/scene.h"
#include "model/queries/time/workload.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope {
namespace {

/// Mostly short slices with a few long ones and idle stretches, some beyond 32 bits.
Track randomTrack(unsigned seed, std::size_t size) {
    std::mt19937_64 random(seed);
    const auto spread = [&] {
        return Ticks{static_cast<std::int64_t>(random() >> (random() % 100 == 0 ? 30 : 42))};
    };
    Track track(Lane::Instruction, 0);
    for (Ticks at; track.size() < size; at = track.span(track.size() - 1).end()) {
        track.append({at + spread(), spread()}, SiteId(track.size()));
    }
    track.buildPyramid();
    return track;
}

std::vector<Span> extentOfAll(const Track& track) {
    return {Span{{}, track.span(track.size() - 1).end()}};
}

TEST_CASE("A track finds the slice at any time, and the longest of any range", "[timeline]") {
    const std::size_t size = GENERATE(1, 15, 16, 257, 4500);
    const Track track = randomTrack(1, size);
    std::mt19937 random(2);
    for (int trial = 0; trial < 100; ++trial) {
        const std::size_t first = random() % size;
        const std::size_t last = first + 1 + random() % (size - first);
        Ticks longest;
        for (std::size_t slice = first; slice < last; ++slice) {
            longest = std::max(longest, track.span(slice).length);
        }
        REQUIRE(track.firstFrom(track.span(first).start) == first);
        REQUIRE(track.firstFrom(track.span(first).start + Ticks{1}) == first + 1);
        const std::size_t found = track.longest(first, last);
        REQUIRE((found >= first && found < last && track.span(found).length == longest));
    }
}

TEST_CASE("A frame holds no more bars than columns, and misses no column or wide slice", "[timeline]") {
    constexpr int kWidth = 120;
    const Track track = randomTrack(3, 3000);
    const TimeAxis axis(extentOfAll(track), TimeAxis::Idle::Shown);
    const double zoom = GENERATE(1.0, 0.1, 1e-3, 1e-6);
    const Projection projection{axis, Viewport{0, axis.length()}.scaled(zoom, 0.4), kWidth};
    const std::vector<Bar> bars = visibleBars(track, projection);
    CHECK(bars.size() <= kWidth + 1);

    for (std::size_t slice = 0; slice < track.size(); ++slice) {
        const double left = projection.columnOf(track.span(slice).start);
        const double right = projection.columnOf(track.span(slice).end());
        if (right > 0 && left < kWidth) {
            REQUIRE(barNear(bars, std::max(static_cast<int>(left), 0), 0));
            REQUIRE((right - left < 2 || std::ranges::count(bars, slice, &Bar::index) == 1));
        }
    }
}

TEST_CASE("Hiding idle time puts short runs side by side", "[timeline]") {
    const std::vector<Span> blocks{{{0}, {10}}, {{1'000'000}, {20}}, {{9'000'000}, {5}}};
    const TimeAxis hidden(blocks, TimeAxis::Idle::Hidden);
    CHECK(hidden.length() == 35);
    CHECK(hidden.positionOf({500}) == 10);
    CHECK(hidden.positionOf({1'000'007}) == 17);
    CHECK(hidden.timeAt(16.5) == Ticks{1'000'007});
    CHECK(hidden.timeAt(31) == Ticks{9'000'001});
    CHECK(TimeAxis(blocks, TimeAxis::Idle::Shown).length() == 9'000'005);
}

TEST_CASE("The ruler stays exact far into a trace", "[timeline]") {
    const Ruler near = rulerFor({0, 4.5e6}, 5, {});
    CHECK(near.origin.empty());
    CHECK(near.marks.at(2).label == "2.00 ms");
    const Ruler far = rulerFor({12'000'000'150, 12'000'000'650}, 5, {});
    CHECK(far.origin == "12000.0002 ms");
    CHECK(far.marks.at(1).label == "+100 ns");
    CHECK(far.marks.at(1).position == Approx(12'000'000'300).epsilon(1e-12));
    const Ruler clocked = rulerFor({0, 1.3e6}, 5, {.clockHz = 3e8});
    CHECK(clocked.marks.at(1).label == "1.00 ms");
    CHECK(clocked.marks.at(1).position == Approx(3e5));
}

TEST_CASE("The slices of each operator add up to its row in the tables", "[timeline]") {
    const auto profile =
        loadProfile({{test::fixture(GENERATE("convnet_xnnpack", "convnet_vulkan", "control_flow"))}}, {});
    const Timeline timeline(*profile, {});
    std::map<OperatorId, Ticks> drawn;
    for (std::size_t track = 1; track < timeline.tracks().size(); ++track) {
        for (SliceRef slice{track, 0}; slice.index < timeline.tracks()[track].size(); ++slice.index) {
            const Span span = timeline.span(slice);
            const Span run = timeline.span(sliceOf(timeline.blockOf(slice).id));
            REQUIRE((span.start >= run.start && span.end() <= run.end()));
            if (const std::optional<OperatorId> op = timeline.subjectOf(slice).op) {
                drawn[*op] += span.length;
            }
        }
    }
    REQUIRE_FALSE(drawn.empty());
    for (const auto& workload : measure(*profile, {}, Progress())) {
        for (const OperatorTimes& times : workload->operators) {
            const OperatorKind kind = profile->catalog().operators[times.op].kind;
            if (kind == OperatorKind::Kernel || kind == OperatorKind::DelegateOp) {
                CHECK(drawn[times.op] == sum(times.perRun.perRun()));
            }
        }
    }
}

TEST_CASE("Stepping visits each occurrence once, in either direction", "[timeline]") {
    const auto profile = loadProfile({{test::fixture("control_flow")}}, {});
    const Timeline timeline(*profile, {});
    for (const auto& workload : measure(*profile, {}, Progress())) {
        const OperatorTimes& repeated =
            *std::ranges::max_element(workload->operators, {}, &OperatorTimes::calls);
        const SliceSet set = occurrencesOf(timeline, {.method = workload->label, .op = repeated.op});
        std::vector<SliceRef> forward;
        for (auto at = nextOccurrence(timeline, set, {}, Direction::Forward); at;
             at = nextOccurrence(timeline, set, at, Direction::Forward)) {
            forward.push_back(*at);
        }
        REQUIRE(std::ssize(forward) == repeated.calls);
        CHECK(nextOccurrence(timeline, set, forward.back(), Direction::Backward) ==
              forward.at(forward.size() - 2));
        CHECK_FALSE(nextOccurrence(timeline, set, forward.front(), Direction::Backward));
    }
}

TEST_CASE("Module bands follow the layers through a delegate call", "[timeline]") {
    const auto profile = loadProfile({{test::sampleFolder()}}, {});
    const Scene scene(*profile, {});
    const BlockId run = groupRuns(*profile, {.method = "prefill"}).at(0).runs.at(0);
    const Span span = scene.timeline().span(sliceOf(run));
    const Projection projection{scene.axis(TimeAxis::Idle::Shown),
                                {fractional(span.start).count, fractional(span.end()).count},
                                20000};
    std::vector<std::string> layers;
    for (const ModuleBand& band : scene.frame(projection).bands.value_or(std::vector<ModuleBand>{})) {
        const std::string& path = profile->catalog().modules[band.module].path;
        CHECK(band.block == run);
        if (path.ends_with(".ffn") && (layers.empty() || layers.back() != path)) {
            layers.push_back(path);
        }
    }
    CHECK(layers == std::vector<std::string>{"layers.0.ffn", "layers.1.ffn"});
    CHECK(scene.titleOf(profile->blocks()[run]) == "prefill, run 1");
    CHECK(scene.runsBetween(span.start, span.end()) == std::vector{run});
}

TEST_CASE("Laying out a timeline can be cancelled", "[timeline]") {
    Progress progress;
    progress.cancel();
    CHECK_THROWS_AS(Timeline(*loadProfile({{test::fixture("control_flow")}}, {}), progress), Cancelled);
}

}  // namespace
}  // namespace etscope
