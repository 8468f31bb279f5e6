#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

#include "model/base/text/format.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "views/charts/run_chart.h"
#include "views/charts/segment_chart.h"

namespace etscope::test {
namespace {

std::string legendOf(WindowDriver& driver, const QString& chart) {
    return named<SegmentChart>(driver, chart).accessibleDescription().toStdString();
}

std::string blocksLabelled(WindowDriver& driver, const std::string& label) {
    std::vector<BlockId> runs;
    for (const Block& block : driver.windowState().blocks()) {
        if (block.kind == BlockKind::Run && block.label == label) {
            runs.push_back(block.id);
        }
    }
    return BlockSet(runs).text();
}

}  // namespace

TEST_CASE("A cold first run leads to its cause, and can be skipped", "[charts]") {
    WindowDriver driver({fixture("convnet_vulkan")});
    CHECK_THAT(driver.textOf("findings"), holds("157 ms"));
    clickButton(driver, "Show why");
    CHECK_THAT(driver.textOf(), holds("forward, run 1: 157 ms"));

    driver.showPage("Overview");
    CHECK(driver.textOf("latency-mean") == "62.4 ms");
    driver.click(named<QToolButton>(driver, "Skip warm-up"));
    CHECK(driver.textOf("latency-mean") == "38.8 ms");
    CHECK_THAT(driver.textOf("findings"), !holds("157 ms"));
}

TEST_CASE("The Overview shows what each kind of backend tells of its calls", "[charts]") {
    WindowDriver driver({fixture("dumps/synthetic_qnn.etdp")});
    CHECK(shownColumn(driver.find<ReportView>("overview-counted"), "share_of_call") ==
          std::vector<std::string>{"73.7%", "26.3%"});
    CHECK_FALSE(driver.shows("overview-modules"));

    driver.open({fixture("dumps/synthetic_coreml.etdp")});
    CHECK_FALSE(driver.shows("overview-counted"));
    CHECK_THAT(legendOf(driver, "Where a run's time goes"), holds("Neural Engine (estimated) 600 µs"));

    driver.open({fixture("openvino_opaque")});
    CHECK_THAT(driver.find<ReportView>("overview-modules").accessibleDescription().toStdString(),
               holds("OpenVINO") && holds("does not report"));

    driver.open({fixture("failed_embedding")});
    CHECK(driver.textOf("latency-load") == "37.9 µs");
}

TEST_CASE("The latency chart limits the runs by a drag or by keys", "[charts]") {
    WindowDriver driver({sampleFolder()});
    auto& chart = driver.find<RunChart>();
    chart.grab();
    drag(driver, chart, chart.pointOf(1), chart.pointOf(3));
    CHECK(chosenRuns(driver) == "8-12");
    CHECK(driver.textOf("latency-runs") == "3");

    driver.press(chart, Qt::Key_Right);
    CHECK(driver.windowState().selection().block == BlockId(6));
    driver.press(chart, Qt::Key_Right, Qt::ShiftModifier);
    driver.press(chart, Qt::Key_Return);
    CHECK(chosenRuns(driver) == "6-8");
}

TEST_CASE("Ambiguous runs are assigned only once the user names a method", "[charts]") {
    WindowDriver driver({fixture("twin_methods")});
    clickButton(driver, "Assign Runs…");
    CHECK_FALSE(named<QAbstractButton>(driver, "&Assign").isEnabled());
    named<QComboBox>(driver, "Method of Group A").setCurrentText("small");
    clickButton(driver, "&Assign");
    // As expected/blocks.csv has them.
    CHECK(blocksLabelled(driver, "large") == "3,6,9,12,15");
    CHECK(blocksLabelled(driver, "small") == "2,4-5,7-8,10-11,13-14,16");

    driver.showPage("Methods");
    CHECK(shownColumn(driver.find<ReportView>("methods"), "runs") == std::vector<std::string>{"5", "10"});
    clickButton(driver, "Undo Assignments");
    CHECK(blocksLabelled(driver, "large|small") == "2-16");
}

TEST_CASE("Two workloads in one method split as suggested, or as the user corrects it", "[charts]") {
    WindowDriver driver({fixture("llm_dynamic_forward")});
    clickButton(driver, "Split runs…");
    auto& blocks = named<QLineEdit>(driver, "Blocks of Group B");
    CHECK(blocks.text() == "1,12");

    auto& chart = named<RunChart>(driver, "Duration of each run");
    chart.grab();
    drag(driver, chart, chart.pointOf(2), chart.pointOf(3));
    CHECK(blocks.text() == "1,3-4,12");
    driver.type(blocks, "one");
    REQUIRE_FALSE(named<QAbstractButton>(driver, "&Assign").isEnabled());
    named<QLineEdit>(driver, "Name of Group B").setText("prefill");
    blocks.setText("1, 12");
    emit blocks.editingFinished();
    clickButton(driver, "&Assign");
    CHECK(blocksLabelled(driver, "forward:prefill") == "1,12");
    CHECK(blocksLabelled(driver, "forward:short") == "2-11,13-22");
}

TEST_CASE("The Methods page compares all methods, and a bar chooses one", "[charts]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Methods");
    CHECK(shownColumn(driver.find<ReportView>("methods"), "share") ==
          std::vector<std::string>{"80.0%", "19.3%", "0.7%"});
    CHECK_THAT(driver.textOf(), holds("Loading took 11.4 ms in 3 loads"));
    auto& shares = named<SegmentChart>(driver, "Total time of all runs");
    driver.click(shares, shares.rectOf(1, 0).center());
    CHECK(driver.windowState().filter().method == "prefill");
}

TEST_CASE("The strip of a method opens a call, or selects a fallback", "[charts]") {
    WindowDriver driver({fixture("convnet_vulkan")});
    driver.showPage("Delegates");
    CHECK_THAT(legendOf(driver, "Time in delegates"), holds("In a module") && holds("Inserted operators"));
    auto& strip = named<SegmentChart>(driver, "In order of execution");
    REQUIRE(strip.bars().at(0).segments.size() == 4);
    driver.click(strip, strip.rectOf(0, 3).center());
    CHECK_THAT(driver.textOf(), holds("Inside the Vulkan call at instruction 3"));
    CHECK(shownColumn(driver.find<ReportView>("call-operators"), "module").front() == "~head");
    driver.press(strip, Qt::Key_Left);
    CHECK_THAT(driver.textOf("detailsPane"), holds("Why it is on the CPU"));
    driver.showPage("Fallbacks");
    CHECK(driver.find<ReportView>("fallbacks").currentIndex().isValid());
}

TEST_CASE("The Delegates page gives each call's module, and says what lies between operators", "[charts]") {
    WindowDriver driver({fixture("vit_dynamic_int8")});
    driver.showPage("Delegates");
    const auto& calls = driver.find<ReportView>("delegates");
    CHECK_FALSE(calls.isColumnHidden(static_cast<int>(calls.table().columnIndex("module"))));
    CHECK_THAT(legendOf(driver, "Time in delegates"), holds("Between operators"));
    CHECK_THAT(driver.textOf("betweenOperators"), holds("in none of the operators that the backend timed"));

    driver.open({fixture("openvino_opaque")});
    CHECK_FALSE(driver.shows("betweenOperators"));
}

TEST_CASE("The Fallbacks page sums up the kernels, or says that there is no delegate", "[charts]") {
    WindowDriver driver({fixture("convnet_xnnpack")});
    driver.showPage("Fallbacks");
    const Table& causes = driver.find<ReportView>("fallbacks").table();
    const std::int64_t kernels = std::ranges::count(causes.rows, 1, &Row::depth);
    CHECK_THAT(driver.textOf("fallbackSummary"),
               holds(formatCount(kernels, "CPU kernel") + " outside the delegates: "));

    driver.open({fixture("convnet_portable")});
    CHECK_THAT(driver.textOf(), holds("forward calls no delegate"));
}

TEST_CASE("A kernel's backend reads CPU, and a wide table has shapes and source lines", "[charts]") {
    WindowDriver driver({fixture("convnet_xnnpack")});
    driver.window().resize(1920, 1080);
    driver.showPage("Operators");
    const auto& view = driver.find<ReportView>("operators");
    for (const char* column : {"backend", "shapes", "source"}) {
        CHECK_FALSE(view.isColumnHidden(static_cast<int>(view.table().columnIndex(column))));
    }
    driver.type(driver.find<QWidget>("filter"), "cpu cumsum");
    CHECK(shownColumn(view, "backend") == std::vector<std::string>{"CPU"});
    CHECK(shownColumn(view, "source").at(0).starts_with("models.py:"));
    CHECK(view.table().cell(view.table().rows.at(0), "backend") == Cell(std::string()));
}

TEST_CASE("The filter finds whole words of a note, such as Core ML's compute unit", "[charts]") {
    WindowDriver driver({fixture("dumps/synthetic_coreml.etdp")});
    driver.showPage("Operators");
    const auto notesFor = [&](const QString& words) {
        driver.type(driver.find<QWidget>("filter"), words);
        return shownColumn(driver.find<ReportView>("operators"), "note");
    };
    const std::vector<std::string> notes = notesFor("neural engine");
    REQUIRE_FALSE(notes.empty());
    CHECK(
        std::ranges::all_of(notes, [](const std::string& note) { return note.ends_with("Neural Engine"); }));
    CHECK(notesFor("eng").empty());
}

TEST_CASE("A call shows its counters or its phases, with its backend's caveat", "[charts]") {
    WindowDriver driver({fixture("dumps/synthetic_qnn.etdp")});
    driver.showPage("Delegates");
    CHECK(shownColumn(driver.find<ReportView>("call-counters"), "share_of_call").front() == "73.7%");
    driver.open({fixture("dumps/synthetic_ethos_u.etdp")});
    CHECK_THAT(legendOf(driver, "Phases of the call"), holds("Accelerator 4.00 µs (80.0%)"));
    CHECK_THAT(driver.textOf(), holds("no time per layer"));
}

TEST_CASE("With a program alone, each page says that a dump would fill it", "[charts]") {
    WindowDriver driver({fixture("convnet_xnnpack/model.pte")});
    for (const char* page : {"Overview", "Timeline", "Delegates"}) {
        driver.showPage(page);
        CHECK_THAT(driver.textOf(), holds("ETDump"));
    }
    CHECK(driver.find<ReportView>("delegates").table().rows.size() == 2);
    driver.showPage("Methods");
    CHECK(named<SegmentChart>(driver, "Time of one run, and of loading").isEmpty());
}

TEST_CASE("A run that was timed only as a whole is not called overhead", "[charts]") {
    WindowDriver driver({fixture("dumps/convnet_portable_whole_runs_only.etdp")});
    CHECK_THAT(driver.find<SegmentChart>().accessibleDescription().toStdString(),
               holds("Not broken down") && !holds("Overhead"));
}

}  // namespace etscope::test
