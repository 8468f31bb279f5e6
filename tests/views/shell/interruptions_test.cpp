// What is under way when other files open, or when the window closes.
#include <QApplication>
#include <QContextMenuEvent>
#include <QDialog>
#include <QMenu>
#include <QPointer>
#include <future>

#include "model/base/task.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/views/support/window_driver.h"
#include "views/charts/run_chart.h"
#include "views/pages/page.h"
#include "views/state/query.h"

namespace etscope::test {

TEST_CASE("A menu about a run closes when other files open", "[interruptions]") {
    WindowDriver driver({sampleFolder()});
    auto& chart = driver.find<RunChart>();
    chart.grab();
    QContextMenuEvent click(QContextMenuEvent::Mouse, chart.pointOf(30),
                            chart.mapToGlobal(chart.pointOf(30)));
    QApplication::sendEvent(&chart, &click);
    const QPointer<QMenu> menu = chart.findChild<QMenu*>();
    REQUIRE((menu && menu->isVisible()));
    driver.open({fixture("convnet_xnnpack")});
    CHECK(menu.isNull());
}

TEST_CASE("No figure or bar of the old files stays on show while the new ones are measured",
          "[interruptions]") {
    WindowDriver driver({fixture("convnet_xnnpack_wide")});
    driver.trigger("compareFolder", fixture("convnet_xnnpack"));
    const auto [page, label] =
        GENERATE(std::pair("Overview", "latency-p50"), std::pair("Compare", "comparisonSummary"),
                 std::pair("Size", "sizeSummary"), std::pair("Fallbacks", "fallbackSummary"));
    driver.showPage(page);
    REQUIRE_FALSE(driver.textOf(label).empty());

    const std::shared_ptr<Profile> other = openFixtures({"control_flow"});
    driver.windowState().setProfile(other, Snapshot::of(*other));
    CHECK(driver.textOf(label).empty());
    // A click on one would select an operator that the new files may not have.
    for (const Chart* chart : driver.window().pages().currentPage()->findChildren<Chart*>()) {
        CHECK(chart->isEmpty());
    }
}

TEST_CASE("The question about the clock closes when other files open", "[interruptions]") {
    WindowDriver driver({fixture("convnet_xnnpack")});
    driver.trigger("tick");
    const QPointer<QDialog> dialog = &driver.find<QDialog>();
    driver.open({fixture("control_flow")});
    CHECK(dialog.isNull());
}

TEST_CASE("A file that is being written outlasts its profile, and keeps the window open", "[interruptions]") {
    WindowDriver driver({sampleFolder()});
    std::promise<void> mayFinish;
    std::size_t blocksWritten = 0;
    startTask(driver.windowState(), "Saving")
        .ask(
            [gate = mayFinish.get_future().share()](const Profile& profile, const Progress& progress) {
                gate.wait();
                progress.stopIfCancelled();
                return profile.blocks().size();
            },
            [&](std::size_t blocks) { blocksWritten = blocks; });
    driver.window().opener().close();
    CHECK_FALSE(driver.window().close());
    mayFinish.set_value();
    driver.settle();
    CHECK(blocksWritten == 81);
    CHECK(driver.window().close());
}

TEST_CASE("Assignments of which one is refused change nothing, and the pages go on", "[interruptions]") {
    WindowDriver driver({fixture("twin_methods")});
    const std::string label = driver.windowState().blocks()[BlockId(4)].label;
    driver.windowState().change([](Profile& profile) {
        profile.assignAll(std::vector{Assignment::parse("small=4"), Assignment::parse("nothing=3")});
    });
    driver.type(driver.find<QWidget>("filter"), "no such operator");
    CHECK_THAT(driver.textOf("failure"), holds("there is no method nothing"));
    CHECK(driver.find<ReportView>("overview-operators").table().rows.empty());

    driver.windowState().change([](Profile& profile) { profile.assign(Assignment::parse("large=3")); });
    driver.settle();
    CHECK(driver.windowState().blocks()[BlockId(4)].label == label);
}

TEST_CASE("Nothing asks about a method while a change removes it", "[interruptions]") {
    WindowDriver driver({fixture("twin_methods")});
    std::promise<void> mayFinish;
    driver.windowState().change([gate = mayFinish.get_future().share()](Profile& profile) {
        gate.wait();
        std::vector<BlockId> runs;
        for (const RunGroup& group : profile.runGroups()) {
            runs.insert(runs.end(), group.runs.begin(), group.runs.end());
        }
        profile.assign({.method = "small", .blocks = BlockSet(runs)});
    });
    driver.windowState().editFilter([](Filter& filter) { filter.skip = 1; });
    QApplication::processEvents();
    mayFinish.set_value();
    driver.settle();
    CHECK(driver.windowState().filter().method == "small");
    CHECK_FALSE(driver.shows("failure"));
}

}  // namespace etscope::test
