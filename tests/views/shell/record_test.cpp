#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

#include "tests/support/catch.h"
#include "tests/support/stand_ins.h"
#include "tests/views/support/window_driver.h"
#include "views/charts/xy_chart.h"
#include "views/shell/opening/opener.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

constexpr int kRecordingPatience = 120'000;

void startRecordingWith(WindowDriver& driver, const StandIns& standIns, const std::string& runner) {
    driver.trigger("record");
    driver.find<QComboBox>("record-target").setCurrentIndex(1);
    for (const auto& [option, value] : std::map<std::string, std::string>{
             {"output", standIns / "out"}, {"runner", runner}, {"repeat", "2"}, {"warm-up", "1"}}) {
        driver.find<QLineEdit>(toQString("record-" + option)).setText(toQString(value));
    }
    driver.find<QPushButton>("startRecording").click();
}

TEST_CASE("Record runs the open program, and opens the result", "[record]") {
    const StandIns standIns;
    WindowDriver driver({fixture("twin_methods/model.pte")});
    startRecordingWith(driver, standIns, standIns.runner());
    REQUIRE(QTest::qWaitFor([&] { return !driver.shows("startRecording"); }, kRecordingPatience));
    driver.settle();
    driver.showPage("Overview");
    driver.chooseMethod("small");
    CHECK_THAT(driver.textOf(), holds("after 1 warm-up run. Inputs: 1x32 float32, with made-up values."));
    CHECK(driver.find<QLabel>("latency-runs").text() == "2");
}

TEST_CASE("A recording that fails says why, and leaves the form as it was", "[record]") {
    const StandIns standIns;
    WindowDriver driver({fixture("twin_methods/model.pte")});
    startRecordingWith(driver, standIns, standIns.runner("", "model_path num_executions"));
    REQUIRE(QTest::qWaitFor([&] { return driver.shows("recordFailure"); }, kRecordingPatience));
    CHECK_THAT(driver.textOf("recordFailure"), holds("without the event tracer"));
    CHECK(driver.find<QPushButton>("startRecording").isEnabled());
    CHECK_FALSE(driver.windowState().catalog().has(FileKind::Dump));
}

TEST_CASE("A recording shows its progress, and can be cancelled", "[record]") {
    const StandIns standIns;
    WindowDriver driver({fixture("twin_methods/model.pte")});
    startRecordingWith(driver, standIns, standIns.runner("exec sleep 600"));
    const auto reaches = [&](const QString& stage) {
        return QTest::qWaitFor([&] { return driver.find<QLabel>("recordStage").text() == stage; },
                               kRecordingPatience);
    };
    REQUIRE(reaches("Running large"));
    driver.find<QPushButton>("cancelRecording").click();
    REQUIRE(reaches("Cancelled"));
    CHECK_FALSE(std::filesystem::exists(standIns / "out"));
}

TEST_CASE("The Overview plots the median run against the size, and Compare names the device", "[record]") {
    WindowDriver driver({fixture("recordings/sizes")});
    driver.chooseMethod("forward:size=4");
    const auto charts = driver.window().findChildren<XyChart*>();
    const auto chart = std::ranges::find(charts, QString("Median run by size"), &QWidget::accessibleName);
    REQUIRE(chart != charts.end());
    REQUIRE((*chart)->isVisible());
    (*chart)->grab();
    const QPoint nearLargest = (*chart)->pixelOf({30, 500'000}).toPoint();
    CHECK_THAT((*chart)->describe(nearLargest).toStdString(), holds("1x32 int64, 32 int64\nMedian 1.04 ms"));

    driver.trigger("compareFolder", fixture("recordings/sizes"));
    driver.showPage("Compare");
    CHECK_THAT(driver.textOf(), holds("Both builds were recorded on AMD EPYC"));

    driver.open({fixture("twin_methods")});
    driver.showPage("Overview");
    CHECK_FALSE((*chart)->isVisible());
    CHECK_FALSE(driver.shows("recording"));
}

}  // namespace
}  // namespace etscope::test
