#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QDropEvent>
#include <QInputDialog>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QScopeGuard>
#include <QSettings>
#include <QTest>
#include <QToolButton>
#include <thread>

#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/assignment/assignment_dialog.h"
#include "views/shell/opening/bundle_memory.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

namespace fs = std::filesystem;
using Labels = std::vector<std::string>;

void dropOn(WindowDriver& driver, const fs::path& path, QPoint point) {
    QMimeData data;
    data.setUrls({QUrl::fromEncoded("file://" + QByteArray(path.c_str()).toPercentEncoding("/"))});
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window(), &enter);
    QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window(), &drop);
    driver.settle();
}

void pressRemedy(WindowDriver& driver, const QString& banner) {
    driver.click(*driver.find<QWidget>(banner).findChild<QPushButton*>());
}

}  // namespace

TEST_CASE("The welcome page opens the sample on its costliest method, and then lists it", "[opening]") {
    WindowDriver driver;
    CHECK_THAT(driver.textOf(), holds("generate_etrecord=True"));
    driver.trigger("openSample");
    CHECK(driver.windowState().snapshot().methods == Labels{"decode", "prefill", "token_embedding"});
    CHECK(driver.windowState().filter().method == "decode");
    CHECK_THAT(driver.textOf(), holds("3 methods · 78 runs"));

    driver.trigger("close");
    const auto& recent = driver.find<QListWidget>("recent");
    REQUIRE(recent.count() == 1);
    driver.click(*recent.viewport(), recent.visualItemRect(recent.item(0)).center());
    CHECK(driver.windowState().isOpen());
}

TEST_CASE("A failed open says why, and leaves what was open", "[opening]") {
    const ScratchFolder folder;
    writeFile(folder / "empty.etdp", "");
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("prefill");
    driver.trigger("openFiles", folder / "empty.etdp");
    CHECK_THAT(driver.textOf("failure"), holds("empty.etdp"));
    CHECK(driver.windowState().filter().method == "prefill");
    driver.showPage("Operators");
    CHECK_FALSE(driver.find<ReportView>().table().rows.empty());

    driver.trigger("openFolder", fixture("convnet_portable"));
    CHECK_FALSE(driver.shows("failure"));
}

TEST_CASE("A load shows its progress and can be cancelled, while the open profile stays usable",
          "[opening]") {
    WindowDriver driver([](const LoadRequest& request, const Progress& progress) {
        if (request.paths.front().filename() == "endless") {
            progress.report("Reading the dump", 0.5);
            while (!progress.cancelled()) {
                std::this_thread::yield();
            }
        }
        return loadProfile(request, progress);
    });
    driver.open({sampleFolder()});
    driver.window().opener().open({"endless"});
    driver.windowState().showPage("operators");
    REQUIRE(QTest::qWaitFor(
        [&] {
            return driver.textOf().find("Reading the dump") != std::string::npos &&
                   driver.textOf().find("operators ·") != std::string::npos;
        },
        60'000));

    driver.click(driver.find<QToolButton>("cancel"));
    CHECK_FALSE(driver.shows("cancel"));
    CHECK_FALSE(driver.shows("failure"));
    CHECK(driver.windowState().filter().method == "decode");
}

TEST_CASE("The user chooses between two programs in one folder", "[opening]") {
    const ScratchFolder folder;
    fs::copy(fixture("convnet_portable/model.pte"), folder / "other.pte");
    fs::copy(sampleFolder() / "model.pte", folder / "llm.pte");
    fs::copy(sampleFolder() / "etdump.etdp", folder / "etdump.etdp");
    WindowDriver driver({folder.path()});
    auto& question = driver.find<QInputDialog>();
    const QStringList programs = question.comboBoxItems();
    REQUIRE(programs.size() == 2);
    question.setTextValue(programs.filter("llm.pte").value(0));
    question.accept();
    driver.settle();
    CHECK(driver.windowState().filter().method == "decode");

    driver.trigger("reload");
    CHECK_THROWS(driver.find<QInputDialog>());
}

TEST_CASE("Files are added to what is open, by menu or by a drop on the right half", "[opening]") {
    WindowDriver driver;
    dropOn(driver, sampleFolder() / "etdump.etdp", {900, 300});
    driver.showPage("Modules");
    CHECK(driver.windowState().filter().method.value_or("").starts_with("method "));
    CHECK_THAT(driver.textOf(), holds("come from an ETRecord"));

    driver.trigger("addFiles", sampleFolder() / "model.pte");
    CHECK(driver.windowState().filter().method == "decode");
    dropOn(driver, sampleFolder() / "etrecord.bin", {900, 300});
    CHECK(shownColumn(driver.find<ReportView>("modules"), "module").at(1) == "layers");

    dropOn(driver, fixture("convnet_portable"), {100, 300});
    CHECK(driver.windowState().snapshot().methods == Labels{"forward"});
}

TEST_CASE("Reload is offered when a file changes, and keeps the filter", "[opening]") {
    const ScratchFolder folder;
    writeFile(folder / "run.etdp", readFile(fixture("convnet_xnnpack/etdump.etdp")));
    WindowDriver driver({folder.path()});
    driver.type(driver.find<QWidget>("filter"), "conv");
    writeFile(folder / "run.etdp", readFile(sampleFolder() / "etdump.etdp"));
    REQUIRE(QTest::qWaitFor([&] { return driver.shows("changedOnDisk"); }, 60'000));

    pressRemedy(driver, "changedOnDisk");
    CHECK(driver.windowState().blocks().size() == 81);
    CHECK(driver.windowState().filter().text == "conv");
}

TEST_CASE("Assigned runs stay assigned for as long as they are the same runs", "[opening]") {
    const ScratchFolder folder;
    writeFile(folder / "run.etdp", readFile(fixture("twin_methods/etdump.etdp")));
    WindowDriver driver({folder / "run.etdp"});
    const auto assign = [&](const char* text) {
        driver.windowState().change([text](Profile& profile) { profile.assign(Assignment::parse(text)); });
        driver.settle();
    };
    assign("small:warm=4");
    driver.trigger("reload");
    CHECK(driver.windowState().blocks()[BlockId(4)].label == "small:warm");
    CHECK_FALSE(driver.shows("failure"));

    assign("guess=3");
    driver.trigger("addFiles", fixture("twin_methods/model.pte"));
    CHECK(driver.windowState().blocks()[BlockId(4)].label == "small:warm");
    CHECK(driver.windowState().blocks()[BlockId(3)].label == "large|small");
    CHECK_THAT(driver.textOf("failure"), holds("Assign them again"));

    writeFile(folder / "run.etdp", readFile(sampleFolder() / "etdump.etdp"));
    driver.trigger("reload");
    CHECK(driver.windowState().blocks()[BlockId(4)].match != Match::Assigned);
    CHECK(driver.shows("failure"));
}

TEST_CASE("A record of another export gets a banner, which can be dismissed", "[opening]") {
    WindowDriver driver({fixture("convnet_xnnpack/etdump.etdp"), fixture("convnet_xnnpack/model.pte"),
                         fixture("convnet_portable/etrecord.bin")});
    CHECK_THAT(driver.textOf("diagnostic"), holds("etrecord.bin"));
    driver.click(*driver.find<QWidget>("diagnostic").findChild<QToolButton*>());
    CHECK_THAT(driver.textOf(), !holds("etrecord.bin"));
}

TEST_CASE("The banner for ambiguous runs leads to the assignment dialog", "[opening]") {
    WindowDriver driver({fixture("twin_methods")});
    CHECK_THAT(driver.textOf("diagnostic"), holds("large|small") && !holds("--assign"));
    pressRemedy(driver, "diagnostic");
    CHECK_NOTHROW(driver.find<AssignmentDialog>());
}

TEST_CASE("An assumed tick is warned of until it is stated, and is remembered for those files alone",
          "[opening]") {
    const fs::path dump = fixture("dumps/synthetic_ethos_u.etdp");
    {
        WindowDriver driver({dump});
        CHECK_THAT(driver.textOf("diagnostic"), holds("microcontroller"));
        pressRemedy(driver, "diagnostic");
        auto& dialog = driver.find<QDialog>();
        driver.press(*dialog.findChild<QComboBox*>(), Qt::Key_End);
        driver.type(*dialog.findChild<QDoubleSpinBox*>(), "400");
        CHECK(driver.windowState().timeScale() == TimeScale{TimeUnit::Cycles, 400e6});
        CHECK_THAT(driver.textOf(), !holds("microcontroller"));

        auto& unit = driver.find<QComboBox>("unit");
        driver.press(unit, Qt::Key_Down);
        driver.showPage("Operators");
        CHECK(shownColumn(driver.find<ReportView>(), "per_run").front().ends_with(" ns"));
    }
    WindowDriver again({dump}, WindowDriver::Settings::Kept);
    CHECK(again.windowState().timeScale() == TimeScale{TimeUnit::Cycles, 400e6, TimeUnit::Nanoseconds});
    again.open({sampleFolder()});
    CHECK(again.windowState().timeScale() == TimeScale{.unit = TimeUnit::Nanoseconds});
}

TEST_CASE("Reload is offered for a new dump in the folder, and not for an export", "[opening]") {
    const ScratchFolder folder;
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    writeFile(folder / "model.pte", readFile(fixture("convnet_xnnpack/model.pte")));
    WindowDriver driver({folder.path()});
    QStringList changed;
    QObject::connect(&driver.window().opener(), &Opener::changedOnDisk,
                     [&](const QString& path) { changed += path; });
    driver.trigger("exportCsv", folder / "operators.csv");
    writeFile(folder / "run.etdp", dump);
    REQUIRE(QTest::qWaitFor([&] { return driver.shows("changedOnDisk"); }, 60'000));
    CHECK(changed == QStringList{pathText(folder / "run.etdp")});

    pressRemedy(driver, "changedOnDisk");
    CHECK(driver.windowState().catalog().has(FileKind::Dump));
}

TEST_CASE("Reload reads the baseline again, and stays on the page with its filters", "[opening]") {
    const ScratchFolder folder;
    writeFile(folder / "base.etdp", readFile(fixture("convnet_xnnpack/etdump.etdp")));
    WindowDriver driver({sampleFolder()});
    driver.trigger("compareFiles", folder / "base.etdp");
    driver.showPage("Modules");
    driver.windowState().editFilter([](Filter& filter) { filter.module = "layers.0"; });
    writeFile(folder / "base.etdp", readFile(sampleFolder() / "etdump.etdp"));
    REQUIRE(QTest::qWaitFor([&] { return driver.shows("changedOnDisk"); }, 60'000));

    pressRemedy(driver, "changedOnDisk");
    CHECK(driver.windowState().baseline().value_or(Snapshot{}).blocks->size() == 81);
    CHECK(driver.windowState().page() == "modules");
    CHECK(driver.windowState().filter().module == "layers.0");
}

TEST_CASE("With a baseline, Reload keeps swapped sides, and still tells of lost assignments", "[opening]") {
    const ScratchFolder folder;
    writeFile(folder / "run.etdp", readFile(fixture("convnet_xnnpack_wide/etdump.etdp")));
    WindowDriver driver({folder / "run.etdp"});
    driver.trigger("compareFiles", fixture("convnet_xnnpack/etdump.etdp"));
    const std::string unswapped = driver.textOf("comparisonSummary");
    driver.click(driver.find<QWidget>("swapSides"));
    const std::string swapped = driver.textOf("comparisonSummary");
    REQUIRE(swapped != unswapped);
    driver.trigger("reload");
    CHECK(driver.textOf("comparisonSummary") == swapped);
    driver.trigger("compareFiles", fixture("convnet_xnnpack/etdump.etdp"));
    CHECK(driver.textOf("comparisonSummary") == unswapped);

    driver.windowState().change([](Profile& profile) { profile.assign(Assignment::parse("warm=4")); });
    driver.settle();
    writeFile(folder / "other.etdp", readFile(sampleFolder() / "etdump.etdp"));
    std::filesystem::rename(folder / "other.etdp", folder / "run.etdp");
    driver.trigger("reload");
    CHECK_THAT(driver.textOf("failure"), holds("Assign them again"));
}

TEST_CASE("The cold start of a later dump is left out with one click", "[opening]") {
    WindowDriver driver({fixture("convnet_xnnpack"), fixture("convnet_xnnpack_wide/etdump.etdp")});
    CHECK_THAT(driver.textOf("diagnostic"),
               holds("A later ETDump also starts with a slow first run") && !holds("--"));
    pressRemedy(driver, "diagnostic");
    CHECK(driver.windowState().filter().runs == BlockSet::parse("0-21,23-41"));
    CHECK_FALSE(driver.shows("diagnostic"));
}

TEST_CASE("A typed number is the number meant, or changes nothing, in any locale", "[opening]") {
    const auto [locale, typed, hertz] =
        GENERATE(table<QString, QString, double>({{"de_DE", "1.5", 1.5e6},
                                                  {"de_DE", "1,5", 1.5e6},
                                                  {"de_DE", "32,768", 32.768e6},
                                                  {"en_US", "1,5", 1.5e6},
                                                  {"en_US", "1,500", 1.5e9},
                                                  {"fr_FR", "1 5", 8e6},
                                                  {"en_US", "1.2.3", 8e6}}));
    CAPTURE(locale.toStdString(), typed.toStdString());
    const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
    QLocale::setDefault(QLocale(locale));
    WindowDriver driver({fixture("convnet_xnnpack/etdump.etdp")});
    driver.windowState().change([](Profile& profile) { profile.setTimeScale({TimeUnit::Cycles, 8e6}); });
    driver.settle();
    driver.trigger("tick");
    driver.type(*driver.find<QDialog>().findChild<QDoubleSpinBox*>(), typed);
    CHECK(driver.windowState().timeScale().clockHz.value_or(0) == Approx(hertz));

    driver.type(driver.find<QWidget>("runs"), "1 2");
    CHECK_FALSE(driver.windowState().filter().runs.has_value());
    driver.windowState().editFilter([](Filter& filter) { filter.skip = 2; });
    driver.type(driver.find<QSpinBox>(), "1.5");
    CHECK(driver.windowState().filter().skip == 2);
    driver.type(driver.find<QSpinBox>(), "15");
    CHECK(driver.windowState().filter().skip == 15);
}

TEST_CASE("A folder whose name is not UTF-8 is dropped, watched, reloaded and remembered", "[opening]") {
    const ScratchFolder scratch;
    const fs::path folder = scratch / "µ 𝑥%41" / "caf\xE9";
    CHECK(toPath(pathText(folder)) == folder);
    std::error_code refused;
    if (!fs::create_directories(folder, refused)) {
        WARN("this file system takes only UTF-8");
        return;
    }
    writeFile(folder / "run.etdp", readFile(fixture("convnet_xnnpack/etdump.etdp")));
    WindowDriver driver;
    dropOn(driver, folder, {100, 300});
    REQUIRE(driver.windowState().isOpen());
    writeFile(folder / "run.etdp", readFile(sampleFolder() / "etdump.etdp"));
    REQUIRE(QTest::qWaitFor([&] { return driver.shows("changedOnDisk"); }, 60'000));
    pressRemedy(driver, "changedOnDisk");
    CHECK(driver.windowState().blocks().size() == 81);

    // Settings are cached by file name, so a copy shows what the next start would read.
    QSettings settings;
    settings.sync();
    fs::copy_file(toPath(settings.fileName()), scratch / "copy.ini");
    settings.setValue(
        "bundles/recent",
        QSettings(pathText(scratch / "copy.ini"), QSettings::IniFormat).value("bundles/recent"));
    CHECK(toPath(recentBundles().value(0).value(0)) == folder);
}

TEST_CASE("A file that vanishes or is cut short is named, and the window keeps what it showed", "[opening]") {
    const ScratchFolder folder;
    const std::string dump = readFile(sampleFolder() / "etdump.etdp");
    writeFile(folder / "run.etdp", dump);
    WindowDriver driver({folder / "run.etdp"});
    const auto waitForOffer = [&](const std::string& words) {
        REQUIRE(QTest::qWaitFor([&] { return driver.textOf().find(words) != std::string::npos; }, 60'000));
    };
    fs::remove(folder / "run.etdp");
    waitForOffer("run.etdp is gone");
    writeFile(folder / "run.etdp", dump.substr(0, 5000));
    waitForOffer("run.etdp is new or has changed");
    pressRemedy(driver, "changedOnDisk");
    CHECK_THAT(driver.textOf("failure"), holds("run.etdp: the dump is truncated"));
    CHECK(driver.windowState().blocks().size() == 81);

    writeFile(folder / "run.etdp", dumpOfOneRun(5));
    pressRemedy(driver, "failure");
    CHECK(driver.windowState().blocks().size() == 1);
    CHECK_FALSE(driver.shows("failure"));
}

TEST_CASE("Reload is offered for a file that changed just as it had been read", "[opening]") {
    const ScratchFolder folder;
    writeFile(folder / "run.etdp", readFile(sampleFolder() / "etdump.etdp"));
    WindowDriver driver([&](const LoadRequest& request, const Progress& progress) {
        auto profile = loadProfile(request, progress);
        writeFile(folder / "run.etdp", dumpOfOneRun(5));
        return profile;
    });
    driver.open({folder.path()});
    CHECK(QTest::qWaitFor([&] { return driver.shows("changedOnDisk"); }, 60'000));
}

}  // namespace etscope::test
