#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "tests/views/support/window_driver.h"

namespace etscope::test {
namespace {

void chooseCompareLevel(WindowDriver& user, const QString& title) {
    user.find<QComboBox>("compareLevel").setCurrentText(title);
    user.settle();
}

void runSqlAsUser(WindowDriver& user, const QString& sql) {
    user.find<QPlainTextEdit>("sqlEditor").setPlainText(sql);
    user.click(user.find<QPushButton>("runQuery"));
}

TEST_CASE("Comparing with another build leads to the widened layer", "[workflow]") {
    WindowDriver user({fixture("convnet_xnnpack_wide")});
    user.showPage("Compare");
    CHECK_THAT(user.textOf(), holds("Choose another build"));
    user.showPage("Overview");
    user.trigger("compareFolder", fixture("convnet_xnnpack"));
    CHECK_THAT(user.textOf("comparisonSummary"), holds("1.18 ms → 1.65 ms"));
    auto& table = user.find<ReportView>("compare");
    CHECK(table.table().rows.at(3).subject.module == "blocks.7.conv");

    chooseCompareLevel(user, "Operators");
    user.clickRow(table, "module", "blocks.6.conv");
    CHECK_THAT(user.windowState().catalog().operators[user.windowState().selection().op.value()].shapes,
               holds("48x8x3x3"));

    user.click(user.find<QPushButton>("swapSides"));
    CHECK_THAT(user.textOf("comparisonSummary"), holds("1.65 ms → 1.18 ms"));
    CHECK(shownColumn(table, "module").front() == "blocks.7.conv");
}

TEST_CASE("A comparison shows its first two notes, and the rest on request", "[workflow]") {
    WindowDriver driver({fixture("tensors_int8")});
    driver.trigger("compareFolder", fixture("tensors_fp32"));
    const auto& notes = driver.find<QLabel>("comparisonCaveats");
    CHECK(notes.text().split('\n').size() == 2);
    clickButton(driver, "All 4 notes");
    CHECK(notes.text().split('\n').size() == 4);
}

TEST_CASE("The base follows the open profile's tick, and one without runs is explained", "[workflow]") {
    WindowDriver user({fixture("convnet_xnnpack_wide")});
    user.trigger("compareFolder", fixture("convnet_xnnpack"));
    user.windowState().change([](Profile& profile) { profile.setTimeScale({.clockHz = 1e8}); });
    user.settle();
    CHECK_THAT(user.textOf("comparisonSummary"), holds("11.8 ms → 16.5 ms"));
    user.trigger("compareFiles", fixture("convnet_xnnpack/model.pte"));
    CHECK_THAT(user.textOf(), holds("the base build has no runs"));
}

TEST_CASE("The SQL page runs queries, explains failures and stops", "[workflow]") {
    WindowDriver user({fixture("convnet_xnnpack")});
    user.showPage("SQL");
    runSqlAsUser(user, "SELECT runs FROM methods");
    CHECK(shownColumn(user.find<ReportView>("sql"), "runs") == std::vector<std::string>{"20"});
    user.windowState().editFilter([](Filter& filter) { filter.skip = 1; });
    user.settle();
    CHECK(shownColumn(user.find<ReportView>("sql"), "runs") == std::vector<std::string>{"19"});

    runSqlAsUser(user, "DELETE FROM et_block");
    CHECK_THAT(user.textOf(), holds("queries can only read"));

    user.find<QPlainTextEdit>("sqlEditor")
        .setPlainText("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n");
    user.find<QPushButton>("runQuery").click();
    user.click(user.find<QPushButton>("stopQuery"));
    CHECK_THAT(user.textOf(), holds("The query was stopped"));
    user.find<QPushButton>("runQuery").click();
    user.showPage("Operators");
    CHECK_FALSE(user.find<ReportView>("operators").table().rows.empty());
}

TEST_CASE("The File menu saves and opens a session, and exports a trace and a page", "[workflow]") {
    const ScratchFolder folder;
    {
        WindowDriver user({fixture("twin_methods")});
        user.windowState().change([](Profile& profile) {
            profile.assign(Assignment::parse("small=2"));
            profile.setTimeScale({.tick = TimeUnit::Microseconds, .unit = TimeUnit::Seconds});
        });
        user.trigger("saveSession", folder / "saved.etscope");
        user.trigger("exportTrace", folder / "trace.json");
        user.trigger("exportHtml", folder / "page.html");
    }
    CHECK_THAT(readFile(folder / "trace.json"), holds(R"("name":"small")"));
    CHECK_THAT(readFile(folder / "page.html"), holds("<h2>small</h2>"));

    WindowDriver user;
    user.trigger("openSession", folder / "saved.etscope");
    REQUIRE(user.windowState().isOpen());
    CHECK(user.windowState().blocks()[BlockId(2)].label == "small");
    CHECK(user.windowState().timeScale() ==
          TimeScale{.tick = TimeUnit::Microseconds, .unit = TimeUnit::Seconds});
}

TEST_CASE("Methods are compared by the chosen runs, and one without any is not taken for removed",
          "[workflow]") {
    WindowDriver user({sampleFolder()});
    user.trigger("compareFolder", sampleFolder());
    chooseCompareLevel(user, "Methods");
    user.type(user.find<QWidget>("runs"), "5-12");
    CHECK_THAT(user.textOf("comparisonSummary"), holds("and 4 runs"));
    const Table& table = user.find<ReportView>("compare-methods").table();
    CHECK(table.rows.size() == 2);
    CHECK_THAT(user.textOf(), !holds("ran only in"));
}

TEST_CASE("Pasting into the SQL editor takes text, and nothing from an empty clipboard", "[workflow]") {
    WindowDriver user({fixture("control_flow")});
    user.showPage("SQL");
    auto& editor = user.find<QPlainTextEdit>("sqlEditor");
    editor.clear();
    QGuiApplication::clipboard()->setMimeData(new QMimeData);
    user.press(editor, Qt::Key_V, Qt::ControlModifier);
    QGuiApplication::clipboard()->setText("SELECT 1");
    user.press(editor, Qt::Key_V, Qt::ControlModifier);
    CHECK(editor.toPlainText() == "SELECT 1");
}

}  // namespace
}  // namespace etscope::test
