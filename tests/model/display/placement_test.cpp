#include "model/display/timeline/placement.h"

#include <limits>

#include "tests/support/catch.h"

namespace etscope {
namespace {

/// A block that is written event by event, in the order a runtime would store them.
class WrittenBlock {
public:
    WrittenBlock& add(SiteRole role, std::int64_t start, std::int64_t length,
                      Placement placement = Placement::Measured, PhaseKind phase = PhaseKind::Enclosing) {
        sequence_.push_back(catalog_.sites.add({.role = role, .placement = placement, .phaseKind = phase}));
        offsets_.push_back({start});
        durations_.push_back({length});
        return *this;
    }
    PlacedBlock place() const { return placeEvents(catalog_, sequence_, offsets_, durations_, {1000}); }

private:
    Catalog catalog_;
    SiteSequence sequence_;
    std::vector<Ticks> offsets_;
    std::vector<Ticks> durations_;
};

/// Start, length and row of each slice.
using Placed = std::vector<std::array<std::int64_t, 3>>;

Placed placedIn(const WrittenBlock& block, Lane lane) {
    Placed placed;
    for (const Slice& slice : block.place().slices) {
        if (slice.lane == lane) {
            placed.push_back({slice.span.start.count, slice.span.length.count, slice.row});
        }
    }
    return placed;
}

TEST_CASE("A kernel and its dispatch are one slice, and counters are none", "[timeline]") {
    WrittenBlock block;
    block.add(SiteRole::Kernel, 12, 30).add(SiteRole::Dispatch, 10, 35);
    block.add(SiteRole::Counter, 0, 99999, Placement::None).add(SiteRole::DelegateCall, 50, 100);
    block.add(SiteRole::Run, 5, 900);
    CHECK(block.place().whole == Span{{5}, {900}});
    CHECK(block.place().slices.size() == 2);
    CHECK(placedIn(block, Lane::Instruction) == Placed{{12, 30, 0}, {50, 100, 0}});
}

TEST_CASE("A failed run spans its block", "[timeline]") {
    CHECK(WrittenBlock().add(SiteRole::Kernel, 0, 1000).place().whole == Span{{0}, {1000}});
}

TEST_CASE("Events on a GPU's clock keep their gaps and start with the accelerator phase", "[timeline]") {
    WrittenBlock block;
    block.add(SiteRole::Phase, 110, 20, Placement::Measured, PhaseKind::Copy);
    block.add(SiteRole::Phase, 140, 300, Placement::Measured, PhaseKind::Accelerator);
    block.add(SiteRole::Phase, 105, 380);
    block.add(SiteRole::DelegateOp, 7'000'000, 50, Placement::OwnClock);
    block.add(SiteRole::DelegateOp, 7'000'080, 40, Placement::OwnClock);
    block.add(SiteRole::DelegateCall, 100, 400);
    block.add(SiteRole::DelegateOp, 7'500'000, 10, Placement::OwnClock).add(SiteRole::DelegateCall, 600, 50);
    CHECK(placedIn(block, Lane::DelegateOp) == Placed{{140, 50, 0}, {220, 40, 0}, {600, 10, 0}});
    CHECK(placedIn(block, Lane::Phase) == Placed{{105, 380, 0}, {110, 20, 1}, {140, 300, 1}});
}

TEST_CASE("Invented positions stay where they are if that is within their call", "[timeline]") {
    WrittenBlock block;
    SECTION("within") {
        block.add(SiteRole::DelegateOp, 120, 0, Placement::Invented);
        block.add(SiteRole::DelegateOp, 120, 30, Placement::Invented);
        block.add(SiteRole::DelegateOp, 150, 0, Placement::Invented).add(SiteRole::DelegateCall, 100, 100);
        CHECK(placedIn(block, Lane::DelegateOp) == Placed{{120, 0, 0}, {120, 30, 0}, {150, 0, 0}});
    }
    SECTION("on another clock and out of order") {
        block.add(SiteRole::DelegateOp, -9970, 20, Placement::Invented);
        block.add(SiteRole::DelegateOp, -10000, 30, Placement::Invented)
            .add(SiteRole::DelegateCall, 100, 100);
        CHECK(placedIn(block, Lane::DelegateOp) == Placed{{100, 30, 0}, {130, 20, 0}});
    }
}

TEST_CASE("Inner events never stick out of their call, and never change length", "[timeline]") {
    WrittenBlock block;
    block.add(SiteRole::DelegateOp, 5000, 60, Placement::OwnClock);
    SECTION("gaps that are too long close") {
        block.add(SiteRole::DelegateOp, 9000, 30, Placement::OwnClock).add(SiteRole::DelegateCall, 100, 100);
        CHECK(placedIn(block, Lane::DelegateOp) == Placed{{100, 60, 0}, {160, 30, 0}});
    }
    SECTION("a late accelerator phase gives way") {
        block.add(SiteRole::Phase, 180, 10, Placement::Measured, PhaseKind::Accelerator);
        block.add(SiteRole::DelegateCall, 100, 100);
        CHECK(placedIn(block, Lane::DelegateOp) == Placed{{140, 60, 0}});
    }
    SECTION("times that exceed the call are left out") {
        block.add(SiteRole::DelegateOp, 5060, 60, Placement::OwnClock).add(SiteRole::DelegateCall, 100, 100);
        CHECK(placedIn(block, Lane::DelegateOp).empty());
    }
}

TEST_CASE("Absurd times stay within their block", "[timeline]") {
    constexpr std::int64_t kHuge = std::numeric_limits<std::int64_t>::max();
    WrittenBlock block;
    block.add(SiteRole::Kernel, kHuge, kHuge).add(SiteRole::Kernel, -kHuge, -5);
    block.add(SiteRole::DelegateOp, -kHuge, 1, Placement::OwnClock);
    block.add(SiteRole::DelegateOp, kHuge, 1, Placement::OwnClock).add(SiteRole::DelegateCall, 990, 50);
    const PlacedBlock placed = block.place();
    REQUIRE(placed.slices.size() == 5);
    for (const Slice& slice : placed.slices) {
        CHECK(slice.span.start.count >= 0);
        CHECK(slice.span.end().count <= 1000);
    }
}

}  // namespace
}  // namespace etscope
