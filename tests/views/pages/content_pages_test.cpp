#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/logged_run.h"
#include "tests/support/reports.h"
#include "tests/views/support/window_driver.h"
#include "views/pages/memory/memory_chart.h"
#include "views/pages/tensors/snr_chart.h"
#include "views/pages/tensors/tensor_values_model.h"

namespace etscope::test {
namespace {

void chooseInnerTab(WindowDriver& driver, const QString& tabs, int index) {
    driver.find<QTabWidget>(tabs).setCurrentIndex(index);
    driver.settle();
}

TEST_CASE("A box of the memory map selects its operator, and follows the method", "[contents]") {
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("decode");
    driver.showPage("Memory");
    auto& chart = driver.find<MemoryChart>();
    const std::vector<Lifetime>& tensors = chart.map().tensors;
    const auto state = std::ranges::find(tensors, TensorRole::State, &Lifetime::role);
    REQUIRE(state != tensors.end());
    chart.repaint();
    const QPoint middle = chart.boxOf(state - tensors.begin()).center();
    CHECK_THAT(chart.describe(middle).toStdString(), holds("state, 1x4x64x16 float32, 16.0 KiB"));
    driver.click(chart, middle);
    CHECK(driver.windowState().selection().instruction == state->instruction);
    CHECK(driver.find<ReportView>("peak-tensors").currentIndex().isValid());

    driver.chooseMethod("token_embedding");
    CHECK_THAT(driver.textOf(), holds("8.25 KiB planned") && holds("Delegates allocate their own"));
}

TEST_CASE("The Size page names missing weights", "[contents]") {
    WindowDriver driver({fixture("external_weights/model.pte")});
    driver.showPage("Size");
    CHECK_THAT(driver.textOf(), holds("64.8 KiB of external weights missing"));
    driver.open({fixture("external_weights")});
    CHECK_THAT(driver.textOf(), holds("64.8 KiB more in .ptd files"));
}

TEST_CASE("Without their files the pages say which they need", "[contents]") {
    WindowDriver driver({fixture("twin_methods/etdump.etdp")});
    for (const auto& [page, file] :
         {std::pair("Memory", ".pte file"), {"Size", ".pte file"}, {"Tensors", "debug buffer"}}) {
        driver.showPage(page);
        CHECK_THAT(driver.textOf(), holds(file));
    }
}

TEST_CASE("The first NaN is a click away, with its values and a .npy", "[contents]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {0, 0, 0, 0, 1, 3, 2, std::nanf("")});
    WindowDriver driver({folder.path()});
    driver.showPage("Tensors");
    CHECK_THAT(driver.textOf(), holds("Tensor 0: 2x2 float32") && holds("first NaN is in tensor 1"));
    driver.click(driver.find<QPushButton>("showNonFinite"));
    const QAbstractItemModel& grid = *driver.find<QTableView>("tensorValues").model();
    CHECK(grid.index(0, 1).data().toString().toStdString() == "2");
    CHECK(grid.index(1, 1).data().toString().toStdString() == "nan");
    driver.find<QTableView>("tensorValues").selectAll();
    driver.find<QTableView>("tensorValues").setFocus();
    driver.trigger("copy");
    CHECK(QGuiApplication::clipboard()->text().toStdString() == "1\t2\n3\tnan\n");
    driver.clickAndAnswer(driver.find<QPushButton>("saveNpy"), folder / "t.npy");
    CHECK(readFile(folder / "t.npy").substr(128, 12) == bytesOfNumbers(std::vector<float>{1, 2, 3}));
}

TEST_CASE("With a baseline, the SNR chart leads to a module", "[contents]") {
    WindowDriver driver({fixture("tensors_int8")});
    driver.showPage("Tensors");
    chooseInnerTab(driver, "tensorViews", 1);
    CHECK(shownColumn(driver.find<ReportView>("accuracy"), "cosine") ==
          std::vector<std::string>{"0.999857", "0.995944"});
    chooseInnerTab(driver, "tensorViews", 2);
    CHECK_THAT(driver.textOf(), holds("takes a second recording"));

    const std::shared_ptr<Profile> baseline = openFixtures({"tensors_fp32"});
    driver.windowState().setBaseline(baseline, Snapshot::of(*baseline));
    driver.settle();
    auto& chart = driver.find<SnrChart>();
    chart.repaint();
    driver.click(chart, chart.pixelOf({2, 10}).toPoint());
    CHECK(driver.windowState().selection().module == "0.act");

    CHECK_THAT(chart.accessibleDescription().toStdString(), holds("most error is added at"));
    CHECK_THAT(driver.textOf("accuracyVerdict"), holds("Most accuracy is lost in 0.fc1"));
    CHECK_THAT(driver.textOf("unpairedTensors"), holds("10 pairs"));
    driver.type(driver.find<QWidget>("filter"), "act");
    CHECK_FALSE(chart.isEmpty());
    CHECK_THAT(chart.accessibleDescription().toStdString(), !holds("most error is added at"));
}

TEST_CASE("The Tensors page opens on the comparison with eager PyTorch", "[contents]") {
    WindowDriver driver({fixture("eager_heads")});
    driver.showPage("Tensors");
    CHECK(driver.windowState().page() == "tensors/eager");
    CHECK_THAT(driver.textOf("eagerVerdict"), holds("Most accuracy is lost in stem and k"));
    CHECK_THAT(driver.textOf("eagerUnpaired"), holds("only the outputs of its calls"));
    CHECK_THAT(driver.find<SnrChart>().accessibleDescription().toStdString(),
               holds("most error is added at k"));
    chooseInnerTab(driver, "tensorViews", 0);
    CHECK(driver.windowState().page() == "tensors");
}

TEST_CASE("Without eager results, their tab says how to get them", "[contents]") {
    WindowDriver driver({fixture("tensors_int8")});
    driver.windowState().showPage("tensors/eager");
    driver.settle();
    CHECK_THAT(driver.textOf(), holds("accuracy=True"));
}

TEST_CASE("The grid of values is a sound model for any rank", "[contents]") {
    TensorValuesModel model;
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    const std::string bytes = bytesOfNumbers(std::vector<std::int8_t>{0, 1, 2, 3, 4, 5, 6, 7});
    model.setTensor({"int8", {2, 2, 2}, {4, 1, 2}, asBytes(bytes)});
    CHECK(model.rowCount() == 4);
    CHECK(model.headerData(2, Qt::Vertical).toString().toStdString() == "1, 0");
    CHECK(model.index(2, 1).data().toString().toStdString() == "6");
    model.setTensor(integerTensor(9));
    CHECK(model.index(0, 0).data().toString().toStdString() == "9");
    model.setTensor({"int8", {3, 0}, {1, 1}, asBytes(bytes)});
    CHECK(model.rowCount() == 0);
}

TEST_CASE("Memory and Size say so when their program is not the one that ran", "[contents]") {
    WindowDriver driver({fixture("convnet_xnnpack/etdump.etdp"), fixture("control_flow/model.pte")});
    driver.click(*driver.find<QWidget>("diagnostic").findChild<QToolButton*>());
    for (const char* page : {"Memory", "Size"}) {
        driver.showPage(page);
        CHECK_THAT(driver.textOf(), holds("not the program that ran"));
    }
}

}  // namespace
}  // namespace etscope::test
