#include <algorithm>
#include <random>

#include "model/display/details/details.h"
#include "model/display/graph/finding.h"
#include "model/display/graph/layout/level.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

/// A bundle's picture, drawn again after each change to the request.
struct DrawnGraph {
    explicit DrawnGraph(const std::filesystem::path& path, const std::string& method = "forward")
        : profile(openPaths({path})) {
        request.filter.method = method;
        request.opened.emplace();
        draw();
    }

    void draw() {
        picture = drawGraph(*profile, request, Progress());
        request.opened = picture.opened;
    }

    void openAll() {
        while (std::ranges::count(picture.boxes, BoxKind::Closed, &Box::kind) > 0) {
            for (const Box& box : picture.boxes) {
                if (box.kind == BoxKind::Closed) {
                    request.opened->open.insert(*box.key.group);
                }
            }
            draw();
        }
    }

    BoxId idOf(std::string_view title) const {
        const auto box = std::ranges::find(picture.boxes, title, &Box::title);
        INFO(title << " among "
                   << Catch::Detail::stringify(titlesWhere([](const Box& /*unused*/) { return true; })));
        REQUIRE(box != picture.boxes.end());
        return BoxId(box - picture.boxes.begin());
    }
    const Box& box(std::string_view title) const { return picture.boxes[idOf(title)]; }

    std::vector<std::string> titlesWhere(const std::function<bool(const Box&)>& isWanted) const {
        std::vector<std::string> titles;
        for (const Box& each : picture.boxes) {
            if (!each.title.empty() && isWanted(each)) {
                titles.push_back(each.title);
            }
        }
        return titles;
    }

    std::vector<std::string> sourcesOf(std::string_view title) const {
        std::vector<std::string> sources;
        const BoxId target = idOf(title);
        for (const Wire& wire : picture.wires) {
            if (wire.to == target) {
                sources.push_back(picture.boxes[wire.from].title);
            }
        }
        std::ranges::sort(sources);
        return sources;
    }

    std::unique_ptr<Profile> profile;
    GraphRequest request;
    GraphPicture picture;
};

using Titles = std::vector<std::string>;

bool isHighlighted(const Box& box) {
    return box.highlight != Highlight::None;
}

Rect shrunk(const Rect& rect) {
    return {rect.left + 0.1, rect.top + 0.1, rect.width - 0.2, rect.height - 0.2};
}

/// A curve stays within the rectangle of its ends.
bool routeMeets(const std::vector<Point>& route, const Rect& rect) {
    for (std::size_t end = 1; end < route.size(); ++end) {
        const Point a = route[end - 1];
        const Point b = route[end];
        if (b.y < a.y || shrunk(rect).meets({std::min(a.x, b.x), a.y, std::abs(a.x - b.x), b.y - a.y})) {
            return true;
        }
    }
    return false;
}

/// How many boxes overlap or stick out of theirs, and how many wires miss their ends or cross a box.
int layoutFaults(const GraphPicture& picture) {
    int faults = 0;
    for (BoxId id = kRootBox.next(); picture.boxes.contains(id); id = id.next()) {
        const Box& box = picture.boxes[id];
        const Rect& outer = picture.boxes[box.parent].rect;
        faults += outer.contains(box.rect.corner()) && outer.contains({box.rect.right(), box.rect.bottom()})
                      ? 0
                      : 1;
        for (BoxId other = box.end; picture.boxes.contains(other); other = other.next()) {
            faults += box.rect.meets(picture.boxes[other].rect) ? 1 : 0;
        }
        for (const Wire& wire : picture.wires) {
            const auto holds = [&](BoxId end) { return end > id && end < box.end; };
            faults += !holds(wire.from) && !holds(wire.to) && routeMeets(wire.points, box.rect) ? 1 : 0;
        }
    }
    for (const Wire& wire : picture.wires) {
        const bool joins = picture.boxes[wire.from].rect.contains(wire.points.front() + Point{0, -0.1}) &&
                           picture.boxes[wire.to].rect.contains(wire.points.back() + Point{0, 0.1});
        faults += joins ? 0 : 1;
    }
    return faults;
}

TEST_CASE("In a random level no boxes overlap, and every edge goes around those between its ends",
          "[graph]") {
    std::mt19937 random(19);
    for (int round = 0; round < 60; ++round) {
        std::vector<LevelItem> items(2 + random() % 25);
        for (LevelItem& item : items) {
            item.size = {20.0 + static_cast<double>(random() % 300),
                         10.0 + static_cast<double>(random() % 200)};
            item.role = random() % 5 == 0 ? LevelItem::Role::Source : LevelItem::Role::Box;
        }
        std::vector<LevelLink> links(random() % (2 * items.size()));
        for (LevelLink& link : links) {
            link.to = 1 + random() % (items.size() - 1);
            link.from = random() % link.to;
            link.fromX = static_cast<double>(random() % 2) * 10;
        }
        const Level level = layOutLevel(items, links);
        const auto rectOf = [&](std::size_t item) {
            return Rect{level.corners[item].x, level.corners[item].y, items[item].size.width,
                        items[item].size.height};
        };
        int faults = 0;
        for (std::size_t item = 0; item < items.size(); ++item) {
            for (std::size_t other = 0; other < item; ++other) {
                faults += rectOf(item).meets(rectOf(other)) ? 1 : 0;
            }
            for (const std::vector<Point>& route : level.routes) {
                faults += routeMeets(route, rectOf(item)) ? 1 : 0;
            }
        }
        INFO("round " << round);
        CHECK(faults == 0);
        CHECK(layOutLevel(items, links).routes == level.routes);
    }
}

TEST_CASE("Real graphs are laid out soundly, closed, open and with their weights", "[graph]") {
    for (const char* bundle : {"mixed_xnnpack", "residual_int8", "llm_dynamic_forward", "control_flow",
                               "convnet_vulkan/model.pte", "vit_dynamic_int8/model.pte"}) {
        INFO(bundle);
        DrawnGraph graph(fixture(bundle));
        CHECK(graph.picture.wires.size() > 1);
        CHECK(layoutFaults(graph.picture) == 0);
        graph.openAll();
        CHECK(layoutFaults(graph.picture) == 0);
        const std::size_t folded = graph.picture.boxes.size();
        graph.request.options.showsHelpers = true;
        graph.draw();
        graph.openAll();
        CHECK(graph.picture.boxes.size() >= folded);
        CHECK(layoutFaults(graph.picture) == 0);
    }
}

TEST_CASE("The first picture is as open as its room allows", "[graph]") {
    DrawnGraph graph(sampleFolder(), "decode");
    const auto firstFor = [&](Size room) {
        graph.request.opened.reset();
        graph.request.room = room;
        graph.draw();
        return graph.picture.boxes.size();
    };
    const std::size_t few = firstFor({100, 100});
    CHECK(graph.box("layers.* × 2").kind == BoxKind::Open);
    CHECK(graph.box("attention").kind == BoxKind::Closed);
    CHECK(firstFor({2000, 1800}) > few);
    CHECK(graph.picture.boxes[kRootBox].rect.height <= 1800);
}

TEST_CASE("A layer that is drawn once has the time of all, and names them all", "[graph]") {
    DrawnGraph graph(sampleFolder(), "decode");
    graph.request.opened->open.insert(*graph.box("layers.* × 2").key.group);
    graph.draw();
    const Box attention = graph.box("attention");
    CHECK(attention.subject.module == "layers.*.attention");
    CHECK(attention.cost ==
          describe(*graph.profile, graph.request.filter, attention.subject, Progress()).figures.at(0).value);
    CHECK(graph.sourcesOf("add") == Titles{"attention", "input 0"});

    const GroupId repeat = *graph.box("layers.* × 2").repeat;
    graph.request.opened = {{repeat}, {repeat}};
    graph.draw();
    CHECK(graph.sourcesOf("layers.1") == Titles{"index", "input 1", "layers.0"});
}

TEST_CASE("Choosing other runs changes the times on the graph", "[graph]") {
    DrawnGraph graph(sampleFolder(), "decode");
    const std::string ofAllRuns = graph.picture.boxes[kRootBox].cost;
    graph.request.filter.skip = 3;
    graph.draw();
    const Box root = graph.picture.boxes[kRootBox];
    CHECK(root.cost != ofAllRuns);

    const GraphPicture afresh = drawGraph(*openPaths({sampleFolder()}), graph.request, Progress());
    CHECK(std::ranges::equal(graph.picture.boxes, afresh.boxes, {}, &Box::cost, &Box::cost));
}

TEST_CASE("Only layers that are alike are drawn once, with fused nodes in their main node's box", "[graph]") {
    DrawnGraph graph(fixture("convnet_xnnpack"));
    graph.openAll();
    const auto isRepeat = [](const Box& box) { return box.isDrawnOnce; };
    CHECK(graph.titlesWhere(isRepeat) == Titles{"blocks.*.conv × 11"});
    CHECK(DrawnGraph(fixture("residual_int8")).titlesWhere(isRepeat) == Titles{"3–4 × 2"});
    CHECK(graph.box("stem.conv").subtitle == "convolution + batch_norm + relu · 8x3x3x3");
    CHECK(graph.box("stem.conv").cost.starts_with('~'));
}

TEST_CASE("The parts of a decomposed operator are one box until it is opened", "[graph]") {
    DrawnGraph graph(sampleFolder(), "decode");
    CHECK(graph.box("layers.* × 2").notes.front() == "30 parts of scaled_dot_product_attention");
    graph.request.selection = {.method = "decode", .module = "layers.1.attention.wq"};
    graph.request.revealsSelection = true;
    graph.draw();
    const Box& attention = graph.box("scaled_dot_product_attention");
    CHECK(attention.kind == BoxKind::Closed);
    CHECK_THAT(attention.tooltip, holds("On the CPU: logical_not × 4: unsupported operator"));
}

TEST_CASE("A fallback carries its reason, and the edges around it cross a border", "[graph]") {
    DrawnGraph graph(fixture("convnet_xnnpack"));
    graph.openAll();
    CHECK(graph.box("cumsum").notes == Titles{"unsupported operator"});
    CHECK(graph.box("head").notes.empty());
    Titles acrossBorders;
    for (const Wire& wire : graph.picture.wires) {
        if (wire.kind == WireKind::AcrossBorder) {
            acrossBorders.push_back(graph.picture.boxes[wire.to].title + " " + wire.label);
        }
    }
    std::ranges::sort(acrossBorders);
    CHECK(acrossBorders == Titles{"cumsum 1x8x32x32 float32", "head 1x8 float32"});
}

TEST_CASE("Weights and quantisation have boxes only when asked for", "[graph]") {
    DrawnGraph graph(fixture("residual_int8"));
    const auto isHelper = [](const Box& box) {
        return box.kind == BoxKind::Weight || box.title.find("quantize") != std::string::npos;
    };
    graph.openAll();
    CHECK(graph.titlesWhere(isHelper).empty());
    CHECK(std::ranges::count(graph.picture.wires, "1x8x30x30 int8", &Wire::label) == 1);
    graph.request.options.showsHelpers = true;
    graph.draw();
    graph.openAll();
    CHECK(graph.sourcesOf("convolution + relu") ==
          Titles{"bias", "dequantize_per_channel", "dequantize_per_tensor"});
}

TEST_CASE("The time of a call that is not itemised is given to none of its nodes", "[graph]") {
    DrawnGraph graph(fixture("openvino_opaque"));
    graph.openAll();
    CHECK(graph.titlesWhere([](const Box& box) { return !box.cost.empty(); }).empty());
    CHECK(!graph.picture.boxes[kRootBox].cost.empty());

    const Details details =
        describe(*graph.profile, graph.request.filter, graph.box("pool").subject, Progress());
    CHECK(details.title == "aten.mean.dim");
    CHECK(details.figures.empty());
}

TEST_CASE("Without a dump, work and weights are the costs", "[graph]") {
    DrawnGraph graph(fixture("convnet_xnnpack/etrecord.bin"));
    CHECK(graph.picture.measures == std::vector{CostMeasure::Work, CostMeasure::Weights});
    // 8x32x32 results of 3x3x3 products each.
    CHECK(graph.box("stem.conv").cost == "221 k MACs");
    graph.request.options.measure = CostMeasure::Weights;
    graph.draw();
    CHECK(graph.box("head").cost == "360 B");
}

TEST_CASE("A lone program shows the nodes in its blobs", "[graph]") {
    DrawnGraph graph(fixture("convnet_xnnpack/model.pte"));
    CHECK(graph.sourcesOf("cumsum") == Titles{"XNNPACK call #0"});
    graph.openAll();
    CHECK(graph.titlesWhere([](const Box& box) { return box.title == "Convolution"; }).size() == 12);
    CHECK(graph.sourcesOf("Fully Connected") == Titles{"mean"});
    CHECK(graph.box("Fully Connected").cost == "360 B");
}

TEST_CASE("Control flow shows both sides of a branch, and its loop", "[graph]") {
    DrawnGraph graph(fixture("control_flow"));
    CHECK(graph.sourcesOf("then #3–7") == Titles{"if", "input 0"});
    CHECK(graph.box("then #3–7").rect.top == graph.box("else #8–12").rect.top);
    CHECK(graph.sourcesOf("addmm") == Titles{"else #8–12", "permute_copy", "then #3–7"});
    CHECK(graph.sourcesOf("output 0") == Titles{"loop #17–23"});
}

TEST_CASE("A selection is revealed and marked, and can be shown with only its neighbours", "[graph]") {
    DrawnGraph graph(fixture("mixed_xnnpack"));
    graph.request.selection = {.method = "forward", .module = "stages.1.right"};
    graph.draw();
    CHECK(graph.box("stages.* × 2").highlight == Highlight::HoldsSelection);
    graph.request.revealsSelection = true;
    graph.draw();
    CHECK(graph.titlesWhere(isHighlighted) == Titles{"right"});
    CHECK(graph.picture.focus == graph.idOf("right"));

    graph.request.selection = graph.box("query").subject;
    graph.request.options.showsNeighbourhood = true;
    graph.draw();
    CHECK(graph.titlesWhere([](const Box& /*unused*/) { return true; }) ==
          Titles{"view_copy", "permute_copy", "query", "mul", "add"});
    CHECK(graph.titlesWhere(isHighlighted) == Titles{"query"});
}

TEST_CASE("The filter dims what it leaves out, and its matches are visited in turn", "[graph]") {
    DrawnGraph graph(fixture("mixed_xnnpack"));
    graph.request.filter.text = "LINEAR mlp";
    graph.draw();
    CHECK(graph.picture.matches == 2);
    CHECK(graph.titlesWhere([](const Box& box) { return !box.isDimmed; }) == Titles{"mlp"});
    Titles visited;
    graph.request.step.emplace();
    for (int step = 0; step < 3; ++step) {
        graph.draw();
        const Box& match = graph.picture.boxes[graph.picture.focus.value()];
        visited.push_back(match.title);
        graph.request.step->from = match.key.vertex;
    }
    CHECK(visited == Titles{"fc1", "fc2", "fc1"});
}

TEST_CASE("Boxes are found by point, by view and along edges", "[graph]") {
    DrawnGraph graph(fixture("mixed_xnnpack"));
    graph.openAll();
    const BoxId fc1 = graph.idOf("fc1");
    const Rect place = graph.picture.boxes[fc1].rect;
    CHECK(boxAt(graph.picture, place.centre()) == fc1);
    CHECK(!boxAt(graph.picture, {-1, -1}));
    CHECK(visibleParts(graph.picture, shrunk(place), 0).boxes == std::vector{graph.idOf("mlp"), fc1});
    CHECK(visibleParts(graph.picture, shrunk(place), 1e6).boxes == std::vector{graph.idOf("mlp")});
    CHECK(boxBeside(graph.picture, fc1, GraphMove::ToConsumer) == graph.idOf("act"));
    CHECK(boxBeside(graph.picture, graph.idOf("act"), GraphMove::ToProducer) == fc1);
}

TEST_CASE("Drawing a graph can be cancelled, and a dump alone has none", "[graph]") {
    Progress cancelled;
    cancelled.cancel();
    const DrawnGraph graph(fixture("mixed_xnnpack"));
    CHECK_THROWS_AS(drawGraph(*graph.profile, graph.request, cancelled), Cancelled);
    CHECK(drawGraph(*openFixtures({"mixed_xnnpack/etdump.etdp"}), {}, Progress()).boxes.empty());
}

}  // namespace
}  // namespace etscope::test
