#include <QImage>
#include <QPainter>
#include <QTest>

#include "model/reports/listings.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/charts/flame_graph.h"
#include "views/charts/histogram_chart.h"
#include "views/charts/segment_chart.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

Table smallTree() {
    Table tree{.columns = {{"module", ColumnKind::Text, "Module"}, {"per_run", ColumnKind::Time, "Total"}}};
    for (const auto& [path, depth, ticks] : {std::tuple{"", 0, 1000},
                                             {"a", 1, 600},
                                             {"a.norm", 2, 100},
                                             {"norm", 1, 300},
                                             {"norm.norm", 2, 50}}) {
        tree.rows.push_back({cells(path, Ticks{ticks}), {.module = path}, {}, depth});
    }
    return tree;
}

}  // namespace

TEST_CASE("The flame graph chooses, zooms and searches", "[charts]") {
    FlameGraph flame("Flame");
    flame.resize(616, 200);
    const Listing tree(smallTree());
    flame.setTree({tree}, layOutFlame(tree));
    Subject chosen;
    QObject::connect(&flame, &FlameGraph::chosen, [&](const Subject& subject) { chosen = subject; });
    CHECK(flame.boxOf("a").width() == 360);

    QTest::mouseClick(&flame, Qt::LeftButton, {}, flame.boxOf("a").center());
    CHECK(chosen.module == "a");
    QTest::keyClick(&flame, Qt::Key_Down);
    CHECK(chosen.module == "a.norm");
    QTest::keyClick(&flame, Qt::Key_Return);
    CHECK(flame.boxOf("a.norm").width() == 600);
    CHECK(flame.boxOf("norm").isEmpty());
    flame.highlight({.module = "norm.norm"});
    CHECK_FALSE(flame.boxOf("norm.norm").isEmpty());
    QTest::keyClick(&flame, Qt::Key_Escape);
    CHECK(flame.boxOf("norm").width() == 180);

    const std::vector<char>& found = itemsWithWords(*tree.source, "NORM");
    flame.setTree({tree, "NORM", {found.begin(), found.end()}}, layOutFlame(tree));
    CHECK_THAT(flame.summary().toStdString(), holds("400 ns, 40.0% of the total"));
}

TEST_CASE("The operators of a flame graph reach its bottom, however few its levels", "[charts]") {
    WindowDriver driver({fixture("convnet_portable")});
    driver.window().resize(1920, 1080);
    driver.showPage("Modules");
    const auto& flame = driver.find<FlameGraph>();
    // Only the legend and the hint stand below.
    CHECK(flame.boxOf("aten::convolution.out").bottom() > flame.height() - 5 * flame.fontMetrics().height());
}

TEST_CASE("A box that is too narrow for its name still has a label", "[charts]") {
    QImage image(300, 300, QImage::Format_RGB32);
    QPainter painter(&image);
    const int line = painter.fontMetrics().height();
    const QString name = "encoder_attention";
    const int whole = painter.fontMetrics().horizontalAdvance(name);
    const auto labelOf = [&](int width, int height) {
        return labelArea(painter, {0, 0, width, height}, {name}, "1 ms", Qt::white);
    };
    CHECK(labelOf(whole + 10, line) == name);
    CHECK(labelOf(line, whole + 10) == name);
    CHECK_THAT(labelOf(whole / 2, 2 * line).toStdString(), Catch::Matchers::StartsWith("en") && holds("…"));
    CHECK(labelOf(line / 2, 200).isEmpty());
    CHECK(labelArea(painter, {0, 0, 2 * line, 2 * line}, {"layers.4"}, "1 ms", Qt::white) == "[4]");
}

TEST_CASE("Long names leave a third of a chart to its bars", "[charts]") {
    SegmentChart chart("Changes");
    chart.resize(480, 100);
    chart.setBars({{QString(300, 'n'), "+1.55 ms +204.2%", {{.value = 1}}}});
    CHECK(chart.rectOf(0, 0).width() >= 150);
}

TEST_CASE("A histogram counts its runs, and saves as PNG and PDF", "[charts]") {
    HistogramChart chart("Histogram");
    chart.resize(400, 200);
    chart.setTimes(std::vector<Ticks>{{1000}, {1010}, {1020}, {2000}}, {}, Qt::red);
    const ScratchFolder folder;
    REQUIRE(chart.writePng(pathText(folder / "chart")));
    const QImage picture(pathText(folder / "chart"));
    CHECK(picture.size() == QSize(800, 400));

    const QPoint inFirstBin = chart.pixelOf({1075, 2.5}).toPoint();
    CHECK(picture.pixelColor(inFirstBin * 2).red() > picture.pixelColor(inFirstBin * 2).blue() + 100);
    CHECK(chart.describe(inFirstBin).toStdString() == "1.00 µs to 1.10 µs\n3 runs");

    REQUIRE(chart.writePdf(pathText(folder / "chart.pdf")));
    CHECK(readFile(folder / "chart.pdf").starts_with("%PDF"));
    CHECK_FALSE(chart.writePdf(pathText(folder / "missing" / "chart.pdf")));
}

}  // namespace etscope::test
