#include "model/queries/time/time_series.h"

#include <random>

#include "model/base/statistics.h"
#include "tests/support/catch.h"

namespace etscope {
namespace {

void requireSeriesIs(const TimeSeries& series, const std::vector<Ticks>& expected) {
    REQUIRE(series.perRun() == expected);
    REQUIRE(series[expected.size() / 2] == expected[expected.size() / 2]);
    REQUIRE(series.mean().value_or(FractionalTicks{-1}).count == mean(expected).count);
    REQUIRE(series.median().value_or(FractionalTicks{-1}).count == median(expected).count);
}

}  // namespace

TEST_CASE("rare and common rows sum and are picked like plain lists", "[measure]") {
    std::mt19937 random(GENERATE(range(0U, 40U)));
    const std::size_t runs = 1 + random() % 100;
    TimeSeries total(runs);
    std::vector<Ticks> expected(runs);
    for (int row = 0; row < 6; ++row) {
        const std::size_t calls = random() % (random() % 4 == 0 ? 2 * runs : 4);
        TimeSeries series(runs, calls);
        for (std::size_t call = 0; call < calls; ++call) {
            const std::size_t run = random() % runs;
            const Ticks time{static_cast<std::int64_t>(random() % 1000)};
            series.add(run, time);
            expected[run] += time;
        }
        REQUIRE(series.empty() == (calls == 0));
        total.add(series);
        requireSeriesIs(total, expected);

        std::vector<std::size_t> positions;
        std::vector<Ticks> picked;
        for (std::size_t run = random() % runs; run < runs; run += 1 + random() % 5) {
            positions.push_back(run);
            picked.push_back(expected[run]);
        }
        requireSeriesIs(total.pick(positions), picked);
    }
}

TEST_CASE("a row takes no memory for the runs that it is not in", "[measure]") {
    constexpr std::size_t kMoreThanMemory = std::size_t{1} << 50U;
    TimeSeries row(kMoreThanMemory, 1);
    row.add(7, Ticks{3});
    TimeSeries total(kMoreThanMemory);
    total.add(row);
    total.add(row);
    CHECK(total[7] == Ticks{6});
    CHECK(total[8] == Ticks{});
}

}  // namespace etscope
