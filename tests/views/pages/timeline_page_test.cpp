#include <QWheelEvent>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "views/pages/timeline/timeline_chart.h"

namespace etscope::test {
namespace {

struct OpenTimeline {
    explicit OpenTimeline(const std::filesystem::path& path) : driver({path}) {
        driver.showPage("Timeline");
        chart = &driver.find<TimelineChart>();
        state = driver.window().findChild<TimelineState*>();
        chart->setFocus();
    }

    void press(Qt::Key key) { driver.press(*chart, key); }
    QPoint middleOf(int block) const { return chart->rectOf(sliceOf(BlockId(block))).center(); }
    std::string tipAt(QPoint point) const { return chart->describe(point).toStdString(); }
    /// Of the innermost lane.
    SliceRef longestInnerSlice(BlockId block) const {
        const Timeline& timeline = state->timeline();
        const std::size_t track = timeline.tracks().size() - 1;
        return {track,
                timeline.tracks()[track].longest(timeline.firstSliceOf(block, track),
                                                 timeline.firstSliceOf(BlockId(block.value() + 1), track))};
    }

    WindowDriver driver;
    TimelineChart* chart = nullptr;
    TimelineState* state = nullptr;
};

}  // namespace

TEST_CASE("A click on a shader selects it everywhere, and N finds it in the next run", "[charts]") {
    OpenTimeline page(fixture("convnet_vulkan"));
    clickButton(page.driver, "Go to the Slowest Run");
    CHECK_THAT(page.driver.textOf(), holds("forward, run 1: 157 ms The slowest run"));
    CHECK(shownColumn(page.driver.find<ReportView>("run-excess"), "module").front() == "~blocks.6.conv");

    const QPoint shader = page.chart->rectOf(page.longestInnerSlice(BlockId(1))).center();
    CHECK_THAT(page.tipAt(shader), holds("115 ms") && holds("blocks.6.conv (inferred)") && !holds("{"));
    page.driver.click(*page.chart, shader);
    const Subject selected = page.driver.windowState().selection();
    CHECK(selected.module == "blocks.6.conv");

    page.press(Qt::Key_N);
    CHECK(page.driver.windowState().selection().block == BlockId(2));
    CHECK(page.driver.windowState().selection().op == selected.op);
    page.press(Qt::Key_F);
    CHECK(page.chart->rectOf(page.state->current().value_or(SliceRef{})).width() >
          page.chart->lanes().width() * 0.9);
    page.press(Qt::Key_P);
    CHECK(page.driver.windowState().selection() == selected);
}

TEST_CASE("The wheel, the keys and Shift with a drag move through the timeline", "[charts]") {
    OpenTimeline page(sampleFolder());
    page.press(Qt::Key_Home);
    REQUIRE(page.state->view() == page.state->whole());

    const QPoint run = page.middleOf(40);
    QWheelEvent wheel(run, page.chart->mapToGlobal(run), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(page.chart, &wheel);
    const Viewport zoomed = page.state->view();
    CHECK(zoomed.length() < page.state->whole().length() / 5);
    CHECK(std::abs(page.middleOf(40).x() - run.x()) < 10);

    page.press(Qt::Key_D);
    CHECK(page.state->view().from > zoomed.from);
    page.press(Qt::Key_A);
    CHECK(page.state->view().from == Approx(zoomed.from));
    const int before = page.middleOf(40).x();
    drag(page.driver, *page.chart, run, run + QPoint(50, 0), Qt::ShiftModifier);
    CHECK(std::abs(page.middleOf(40).x() - before - 50) <= 1);
    CHECK(chosenRuns(page.driver).empty());
    page.press(Qt::Key_W);
    CHECK(page.state->view().length() < zoomed.length());
}

TEST_CASE("Dragging over the timeline limits the runs, without laying it out again", "[charts]") {
    OpenTimeline page(sampleFolder());
    const Scene* scene = &page.state->scene();
    page.press(Qt::Key_Home);
    drag(page.driver, *page.chart, page.middleOf(10), page.middleOf(6));
    CHECK(chosenRuns(page.driver) == "6-10");
    CHECK(page.state->passes(sliceOf(BlockId(8))));
    CHECK_FALSE(page.state->passes(sliceOf(BlockId(12))));

    page.driver.chooseMethod("token_embedding");
    CHECK(&page.state->scene() == scene);
    CHECK_THAT(page.tipAt(page.chart->lanes().topLeft() + QPoint(page.chart->lanes().width() / 2, 4)),
               holds("token_embedding, run"));
    page.driver.showPage("Overview");
    CHECK(page.driver.textOf("latency-runs") == "2");
}

TEST_CASE("Arrow keys reach the operators inside a delegate, whose positions are marked as made up",
          "[charts]") {
    OpenTimeline page(fixture("convnet_xnnpack"));
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right}) {
        page.press(key);
    }
    const SliceRef current = page.state->current().value_or(SliceRef{});
    REQUIRE(page.state->timeline().tracks()[current.track].lane() == Lane::DelegateOp);
    CHECK(page.driver.windowState().selection() == page.state->timeline().subjectOf(current));
    CHECK_THAT(page.tipAt(page.chart->rectOf(current).center()), holds("start time was not measured"));
}

TEST_CASE("An operator chosen on another page is in view on the timeline", "[charts]") {
    OpenTimeline page(fixture("convnet_xnnpack"));
    page.driver.showPage("Operators");
    page.driver.clickRow(page.driver.find<ReportView>(), "op", "aten::cumsum.out");
    page.driver.showPage("Timeline");
    CHECK_THAT(page.tipAt(page.chart->rectOf(page.state->current().value_or(SliceRef{})).center()),
               holds("cumsum"));
}

TEST_CASE("A failed run has its place on the timeline", "[charts]") {
    OpenTimeline page(fixture("dumps/export_modules_only_failed_run.etdp"));
    const Blocks& blocks = page.driver.windowState().blocks();
    const BlockId failed = std::ranges::find(blocks, BlockKind::Failed, &Block::kind)->id;
    page.driver.windowState().select({.block = failed});
    page.driver.settle();
    CHECK_THAT(page.tipAt(page.middleOf(failed.value())), holds("failed run"));
}

TEST_CASE("Choosing the overhead of a run keeps that run's table", "[charts]") {
    OpenTimeline page(fixture("convnet_vulkan"));
    clickButton(page.driver, "Go to the Slowest Run");
    page.driver.clickRow(page.driver.find<ReportView>("run-excess"), "op", "overhead");
    CHECK_THAT(page.driver.textOf(), holds("forward, run 1: 157 ms The slowest run"));
}

TEST_CASE("The text filter finds the same operators on the timeline as in the tables", "[charts]") {
    OpenTimeline page(fixture("convnet_vulkan"));
    const SliceRef shader = page.longestInnerSlice(BlockId(1));
    page.driver.type(page.driver.find<QWidget>("filter"), "models.py");
    CHECK(page.state->passes(shader));
    page.driver.type(page.driver.find<QWidget>("filter"), "other.py");
    CHECK_FALSE(page.state->passes(shader));
}

TEST_CASE("A module chosen on another page is in view with all its operators", "[charts]") {
    OpenTimeline page(sampleFolder());
    const double run = page.state->view().length();
    page.driver.windowState().select({.method = "decode", .module = "layers.*.attention"});
    page.driver.settle();
    CHECK(page.state->view().length() == Approx(run));
}

}  // namespace etscope::test
