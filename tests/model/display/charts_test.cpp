#include <numeric>

#include "model/display/charts/axis_marks.h"
#include "model/display/charts/flame.h"
#include "model/display/charts/histogram.h"
#include "model/display/charts/module_labels.h"
#include "model/display/charts/stacked_bar.h"
#include "model/display/charts/viewport.h"
#include "tests/support/catch.h"

namespace etscope {
namespace {

TEST_CASE("Zooming keeps the point under the cursor", "[layout]") {
    const Viewport view{100, 300};
    CHECK(view.scaled(0.5, 0.25) == Viewport{125, 225});
    CHECK(view.scaled(0.5, 0.25).at(0.25) == view.at(0.25));
    CHECK(view.panned(-0.5) == Viewport{0, 200});
}

TEST_CASE("A viewport moves only as far as it must", "[layout]") {
    const Viewport view{100, 300};
    CHECK(view.showing({150, 160}) == view);
    CHECK(view.showing({390, 400}) == Viewport{200, 400});
    CHECK(view.showing({500, 900}) == Viewport{500, 700});
    CHECK(view.confined({0, 250}, 10) == Viewport{50, 250});
    CHECK(view.confined({0, 50}, 10) == Viewport{0, 50});
    CHECK(Viewport{20, 22}.confined({0, 50}, 10) == Viewport{16, 26});
    CHECK(view.confined({0, 0}, 10) == Viewport{0, 10});
}

TEST_CASE("Ruler steps are round", "[layout]") {
    CHECK(roundStep(1) == 1);
    CHECK(roundStep(130) == 200);
    CHECK(roundStep(0.031) == Approx(0.05));
    CHECK(roundStep(5001) == 10000);
    CHECK(linearMarks({-30, 410}, 130) == std::vector<double>{0, 200, 400});
    CHECK(linearMarks({26, 90}, 22) == std::vector<double>{50});
    CHECK(atLeastTwoMarks({26, 90}, 22) == std::vector<double>{45, 70});
    CHECK(logMarks({3, 120}, 6) == std::vector<double>{5, 10, 20, 50, 100});
    CHECK(logMarks({3, 12000}, 6) == std::vector<double>{10, 100, 1000, 10000});
    CHECK(logMarks({1, 1e6}, 3) == std::vector<double>{1, 1000, 1e6});
}

TEST_CASE("A stacked bar fills its width, however small its parts", "[layout]") {
    CHECK(stackEdges(std::vector<double>{1, 0, 3}, 10, 100) == std::vector{10, 35, 35, 110});
    CHECK(stackEdges(std::vector<double>(1000, 0.3), 0, 70).back() == 70);
    CHECK(stackEdges(std::vector<double>{0.001}, 5, 0) == std::vector{5, 6});
    CHECK(stackEdges(std::vector<double>{0}, 5, 0) == std::vector{5, 5});
}

TEST_CASE("Bins hold every value once", "[layout]") {
    const std::vector<double> values =
        GENERATE(std::vector<double>{0}, std::vector<double>{7, 7}, std::vector<double>{0, 1, 2, 1000},
                 std::vector<double>{-3, 4});
    const Bins bins = chooseBins(values);
    const std::vector<std::size_t> counts = bins.count(values);
    CHECK_FALSE(bins.logarithmic);
    CHECK(std::accumulate(counts.begin(), counts.end(), std::size_t{0}) == values.size());
    for (const double value : values) {
        CHECK(bins.edges[bins.binOf(value)] <= value);
        CHECK(bins.edges[bins.binOf(value) + 1] >= value);
    }
}

TEST_CASE("One cold run does not push all others into one bin", "[layout]") {
    const Bins bins = chooseBins(std::vector<double>{500, 10, 11, 20, 21});
    CHECK(bins.logarithmic);
    CHECK(bins.binOf(10) < bins.binOf(20));
    CHECK(bins.binOf(500) == bins.size() - 1);
}

TEST_CASE("Flame boxes nest within their parents, costliest first", "[layout]") {
    Table tree{.columns = {{"total", ColumnKind::Real}}};
    for (const auto& [depth, cost] : {std::pair{0, 10.0}, {1, 2.0}, {2, 1.0}, {1, 0.0}, {1, 7.0}, {2, 3.0}}) {
        tree.rows.push_back({.cells = cells(cost), .depth = depth});
    }
    const std::vector<FlameBox> boxes = layOutFlame(Listing(tree), "total");
    std::vector<std::tuple<std::size_t, int, double, double>> found;
    found.reserve(boxes.size());
    for (const FlameBox& box : boxes) {
        found.emplace_back(box.row, box.depth, box.from, box.to);
    }
    CHECK(found == decltype(found){{0, 0, 0, 10}, {4, 1, 0, 7}, {1, 1, 7, 9}, {5, 2, 0, 3}, {2, 2, 7, 8}});
    CHECK(coveredCost(boxes, {false, true, false, true, true}) == 8);
}

TEST_CASE("No module's box is labelled with a bare number", "[charts]") {
    using Labels = std::vector<std::string>;
    CHECK(moduleLabels("", "0", "torch.nn.Conv2d") == Labels{"Conv2d 0", "Conv2d"});
    CHECK(moduleLabels("0", "0.1", "") == Labels{"module 0.1"});
    CHECK(moduleLabels("net.layers", "net.layers.1", "models.Block") == Labels{"layers.1", "Block"});
    CHECK(moduleLabels("net", "net.mlp.fc1", "torch.nn.Linear") == Labels{"mlp.fc1", "fc1"});
}

}  // namespace
}  // namespace etscope
