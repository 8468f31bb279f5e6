#include <QImage>
#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "views/pages/graph/graph_chart.h"
#include "views/widgets/missing_file.h"

namespace etscope::test {
namespace {

struct OpenGraph {
    explicit OpenGraph(const std::filesystem::path& path) : driver({path}) {
        driver.showPage("Graph");
        chart = &driver.find<GraphChart>();
        chart->setFocus();
    }

    BoxId idOf(std::string_view title) const {
        const auto& boxes = chart->picture()->boxes;
        const auto box = std::ranges::find(boxes, title, &Box::title);
        REQUIRE(box != boxes.end());
        return BoxId(box - boxes.begin());
    }
    const Box& box(std::string_view title) const { return chart->picture()->boxes[idOf(title)]; }
    std::string currentTitle() const { return chart->picture()->boxes[chart->current().value()].title; }
    void press(Qt::Key key) { driver.press(*chart, key); }

    WindowDriver driver;
    GraphChart* chart = nullptr;
};

}  // namespace

TEST_CASE("A double click opens and closes a module under the pointer", "[graph]") {
    OpenGraph page(sampleFolder());
    page.press(Qt::Key_Home);
    const QRectF closed = page.chart->placeOf(page.idOf("attention"));
    const QPoint point = (closed.topLeft() + QPointF(closed.width() / 4, 4)).toPoint();
    for (const BoxKind wanted : {BoxKind::Open, BoxKind::Closed}) {
        QTest::mouseDClick(page.chart, Qt::LeftButton, {}, point);
        page.driver.settle();
        CHECK(page.box("attention").kind == wanted);
        CHECK(page.chart->boxUnder(point) == page.idOf("attention"));
        CHECK(page.chart->placeOf(page.idOf("attention")).top() == Approx(closed.top()));
    }
}

TEST_CASE("The graph shares its selection with the other pages, both ways", "[graph]") {
    OpenGraph page(fixture("mixed_xnnpack"));
    page.driver.showPage("Operators");
    page.driver.clickRow(page.driver.find<ReportView>("operators"), "module", "~mlp.fc2");
    page.driver.showPage("Graph");
    CHECK(page.box("fc2").highlight == Highlight::Selected);
    CHECK(QRectF(page.chart->rect()).contains(page.chart->placeOf(page.idOf("fc2"))));

    page.press(Qt::Key_Up);
    CHECK(page.driver.windowState().selection().module == "mlp.act");
    CHECK(page.box("fc2").highlight == Highlight::None);
    page.press(Qt::Key_Backspace);
    CHECK(page.box("mlp").highlight == Highlight::HoldsSelection);
    page.driver.click(*page.chart, page.chart->placeOf(page.idOf("mlp")).center().toPoint());
    CHECK(page.driver.windowState().selection() == Subject{.method = "forward", .module = "mlp"});
}

TEST_CASE("N goes through the nodes that the filter finds", "[graph]") {
    OpenGraph page(fixture("mixed_xnnpack"));
    page.driver.windowState().editFilter([](Filter& filter) { filter.text = "mlp linear"; });
    page.driver.settle();
    CHECK_THAT(page.driver.textOf(), holds("2 nodes"));
    page.press(Qt::Key_N);
    page.press(Qt::Key_N);
    CHECK(page.currentTitle() == "fc2");
    CHECK(page.driver.windowState().selection().module == "mlp.fc2");
    const std::size_t all = page.chart->picture()->boxes.size();
    clickButton(page.driver, "Neighbours only");
    CHECK(page.chart->picture()->boxes.size() < all);
}

TEST_CASE("The whole graph is saved as SVG and as PNG", "[graph]") {
    OpenGraph page(fixture("convnet_xnnpack"));
    const ScratchFolder folder;
    auto& save = named<QAbstractButton>(page.driver, "Save the Whole Graph as SVG or PNG…");
    page.press(Qt::Key_W);
    page.driver.clickAndAnswer(save, folder / "graph.svg");
    page.driver.clickAndAnswer(save, folder / "graph.png");
    CHECK_THAT(readFile(folder / "graph.svg"), holds(">cumsum</text>") && holds(">output</text>"));
    CHECK(QImage((folder / "graph.png").c_str()).height() >
          2 * page.chart->picture()->boxes[kRootBox].rect.height);
}

TEST_CASE("With only a dump, the Graph page says which file it needs", "[graph]") {
    WindowDriver driver({fixture("mixed_xnnpack/etdump.etdp")});
    driver.showPage("Graph");
    CHECK_THAT(driver.textOf(), holds(missingFile(FileKind::Record).title.toStdString()));
}

}  // namespace etscope::test
