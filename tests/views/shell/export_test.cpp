#include <QApplication>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMessageBox>
#include <QRegularExpression>
#include <QTextEdit>
#include <QTimer>
#include <cmath>

#include "model/base/text/format.h"
#include "model/reports/report.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/views/support/window_driver.h"
#include "views/pages/page.h"
#include "views/shell/page_tabs.h"

namespace etscope::test {
namespace {

/// What the screen should show for a number in a file, which gives times in milliseconds.
std::string asOnScreen(const std::string& field, ColumnKind kind) {
    const double value = QString::fromStdString(field).toDouble();
    if (field.empty() || kind == ColumnKind::Integer) {
        return field;
    }
    return kind == ColumnKind::Share ? formatShare(value)
                                     : formatDuration({std::round(value * 1e9) / 1e3}, {});
}

/// The screen adds marks and the numbers of calls, and shortens a module's path to what follows its parent's.
void checkExportedColumn(const ReportView& view, const CsvRows& csv, std::size_t position) {
    const Column& column = view.table().columns[position];
    const std::vector<std::string> shown = shownColumn(view, column.name);
    REQUIRE(csv.size() == shown.size());
    for (std::size_t row = 0; row < shown.size(); ++row) {
        const std::string& field = csv[row][view.table().header(position)];
        const std::string text =
            QString::fromStdString(shown[row]).remove(QRegularExpression("^[≥~≈]+")).toStdString();
        CAPTURE(column.name, row, field, text);
        if (column.kind == ColumnKind::Time || column.kind == ColumnKind::Share ||
            column.kind == ColumnKind::Integer) {
            REQUIRE(asOnScreen(field, column.kind) == text);
        } else if (column.name == "op" || column.name == "method") {
            REQUIRE(field == text.substr(0, text.find(" #")));
        } else if (column.name == "module") {
            REQUIRE(
                (field.empty() ? text.empty() || text == "(root)" : !text.empty() && field.ends_with(text)));
        }
    }
}

void checkExportOfView(WindowDriver& driver, const ReportView& view) {
    const ScratchFolder folder;
    driver.trigger("exportCsv", folder / "view.csv");
    const CsvRows csv = parseCsvRows(readFile(folder / "view.csv"));
    for (std::size_t column = 0; column < view.table().columns.size(); ++column) {
        checkExportedColumn(view, csv, column);
    }
}

}  // namespace

TEST_CASE("On every page of every method of the sample, the exported CSV is the table in view", "[export]") {
    WindowDriver driver({sampleFolder()});
    PageTabs& tabs = driver.window().pages();
    int checked = 0;
    for (const char* method : {"token_embedding", "prefill", "decode"}) {
        driver.chooseMethod(method);
        for (int tab = 0; tab < tabs.count(); ++tab) {
            CAPTURE(method, tabs.tabText(tab).toStdString());
            driver.showPage(tabs.tabText(tab));
            CHECK(driver.windowState().filter().method == method);
            CHECK_FALSE(driver.shows("failure"));
            if (const ReportView* view = tabs.currentPage()->tableView()) {
                checkExportOfView(driver, *view);
                ++checked;
            }
        }
    }
    CHECK(checked >= 6);
}

TEST_CASE("The export follows the filter and the sort order", "[export]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    driver.type(driver.find<QWidget>("filter"), "ffn fully");
    auto& view = driver.find<ReportView>("operators");
    QHeaderView& header = *view.header();
    const auto module = static_cast<int>(view.table().columnIndex("module"));
    driver.click(*header.viewport(), {header.sectionViewportPosition(module) + 20, 8});
    CHECK(shownColumn(view, "module") == std::vector<std::string>{"~layers.0.ffn.down", "~layers.0.ffn.gate",
                                                                  "~layers.0.ffn.up", "~layers.1.ffn.down",
                                                                  "~layers.1.ffn.gate", "~layers.1.ffn.up"});
    checkExportOfView(driver, view);
}

TEST_CASE("All reports are exported for all methods", "[export]") {
    const ScratchFolder folder;
    WindowDriver driver({sampleFolder()});
    driver.trigger("exportAll", folder.path());
    for (const Report& report : allReports()) {
        CHECK(std::filesystem::exists(folder / (std::string(report.name) + ".csv")));
    }
    CHECK(parseCsvRows(readFile(folder / "methods.csv")).size() == 3);
}

TEST_CASE("Rows are copied for a spreadsheet or as Markdown, and names stay text", "[export]") {
    WindowDriver driver({fixture("dumps/formula_names.etdp")});
    driver.showPage("Operators");
    auto& view = driver.find<ReportView>("operators");
    driver.clickRow(view, "op", "=SUM(A1:A9)");
    driver.press(view, Qt::Key_C, Qt::ControlModifier);
    const QStringList lines = QGuiApplication::clipboard()->text().trimmed().split('\n');
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].startsWith("op\tper_run_ms\tshare"));
    CHECK(lines[1].startsWith("'=SUM(A1:A9)\t0.0005\t0.5"));

    driver.clickRow(view, "op", "<b>µ, \"x\"</b>");
    CHECK_THAT(driver.textOf("detailsHeading"), holds("<b>µ, \"x\"</b>"));
    auto& heading = driver.find<QTextEdit>("detailsHeading");
    heading.setFocus();
    heading.selectAll();
    driver.trigger("copy");
    CHECK(QGuiApplication::clipboard()->text().startsWith("<b>"));

    driver.trigger("copyMarkdown");
    CHECK_THAT(QGuiApplication::clipboard()->text().toStdString(), holds("| 20.0% |"));
}

TEST_CASE("The chart in view is saved as PNG or PDF", "[export]") {
    const ScratchFolder folder;
    WindowDriver driver({sampleFolder()});
    driver.showPage("Modules");
    driver.trigger("saveChart", folder / "flame.png");
    driver.trigger("saveChart", folder / "flame.pdf");
    CHECK(readFile(folder / "flame.png").starts_with("\x89PNG"));
    CHECK(readFile(folder / "flame.pdf").starts_with("%PDF"));
}

TEST_CASE("No export replaces a file of the profile or of its baseline", "[export]") {
    const char* command = GENERATE("exportCsv", "saveSession", "exportHtml", "exportTrace");
    const ScratchFolder folder;
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    writeFile(folder / "new.etdp", dump);
    writeFile(folder / "base.etdp", dump);
    WindowDriver driver({folder / "new.etdp"});
    driver.trigger("compareFiles", folder / "base.etdp");
    for (const std::string name : {"new.etdp", "base.etdp"}) {
        driver.trigger(command, folder / name);
        CHECK_THAT(driver.textOf("failure"), holds(name + ": is one of the input files"));
        CHECK(readFile(folder / name) == dump);
    }
}

TEST_CASE("No export replaces a recording that is not open", "[export]") {
    const char* command = GENERATE("exportCsv", "saveSession", "exportHtml", "exportTrace", "saveChart");
    const ScratchFolder folder;
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    writeFile(folder / "other.png", dump);
    WindowDriver driver({fixture("control_flow")});
    QString boxText;
    QTimer dismiss;
    dismiss.callOnTimeout([&] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            boxText = box->text();
            box->accept();
        }
    });
    dismiss.start(1);
    driver.trigger(command, folder / "other.png");
    CHECK_THAT(driver.textOf() + boxText.toStdString(), holds("other.png: holds an ETDump"));
    CHECK(readFile(folder / "other.png") == dump);
}

TEST_CASE("A session is saved over the one that is open, which is no reason to reload", "[export]") {
    const ScratchFolder folder;
    const std::filesystem::path saved = folder / "saved.etscope";
    WindowDriver driver({fixture("twin_methods")});
    driver.trigger("saveSession", saved);
    driver.open({saved});
    driver.windowState().change([](Profile& profile) { profile.assign(Assignment::parse("small=2")); });
    driver.settle();
    driver.trigger("saveSession", saved);
    CHECK_FALSE(driver.shows("failure"));
    CHECK_FALSE(driver.shows("changedOnDisk"));
    CHECK(reportRows(*openPaths({saved}), "runs").only({{"match", "assigned"}})["block"] == "2");

    driver.trigger("exportHtml", saved);
    CHECK_THAT(driver.textOf("failure"), holds("is one of the input files"));
}

}  // namespace etscope::test
