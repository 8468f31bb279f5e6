#include <QAbstractButton>
#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTabWidget>
#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "views/shell/page_tabs.h"
#include "views/table/column_layout.h"
#include "views/theme/colors.h"

namespace etscope::test {
namespace {

std::string chosenCell(const ReportView& view, const std::string& column) {
    const QModelIndexList chosen =
        view.selectionModel()->selectedRows(static_cast<int>(view.table().columnIndex(column)));
    return chosen.size() == 1 ? chosen.front().data().toString().toStdString() : "";
}

}  // namespace

TEST_CASE("One selection shows on every page, with Back and Forward", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    auto& operators = driver.find<ReportView>("operators");
    driver.clickRow(operators, "module", "layers.1.ffn.up");
    driver.showPage("Modules");
    CHECK(chosenCell(driver.find<ReportView>("modules"), "module") == "up");
    CHECK(chosenCell(driver.find<ReportView>("module-operators"), "module") == "~layers.1.ffn.up");

    driver.chooseMethod("prefill");
    CHECK(driver.windowState().selection() == Subject{});
    driver.trigger("back");
    CHECK(driver.windowState().filter().method == "decode");
    CHECK_THAT(driver.textOf("detailsPane"), holds("Path layers.1.ffn.up"));
    driver.trigger("back");
    CHECK(operators.isVisible());
    CHECK(chosenCell(operators, "module") == "~layers.1.ffn.up");
    driver.trigger("back");
    CHECK(chosenCell(operators, "module").empty());
    driver.trigger("forward");
    driver.trigger("forward");
    driver.trigger("forward");
    CHECK(driver.windowState().filter().method == "prefill");
}

TEST_CASE("Arrow keys move the selection, and links follow the data", "[navigation]") {
    WindowDriver driver({fixture("convnet_portable")});
    driver.showPage("Operators");
    auto& operators = driver.find<ReportView>("operators");
    driver.clickRow(operators, "op", "aten::convolution.out");
    const Subject convolution = driver.windowState().selection();
    driver.press(operators, Qt::Key_Down);
    CHECK(driver.windowState().selection() == operators.table().rows[1].subject);
    driver.press(operators, Qt::Key_Up);

    driver.followLink("batch_norm");
    CHECK_THAT(chosenCell(operators, "op"), holds("batch_norm"));
    driver.followLink("convolution");
    CHECK(driver.windowState().selection() == convolution);
}

TEST_CASE("Choosing one of a module's operators keeps the module's list", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Modules");
    driver.clickRow(driver.find<ReportView>("modules"), "module", "layers.0.ffn");
    auto& operators = driver.find<ReportView>("module-operators");
    const std::vector<std::string> listed = shownColumn(operators, "module");
    CHECK(std::ranges::all_of(listed, [](const std::string& path) {
        return path.find("layers.0.ffn") != path.npos && !path.ends_with("norm");
    }));
    driver.clickRow(operators, "module", "layers.0.ffn.gate");
    CHECK(shownColumn(operators, "module") == listed);
    CHECK(driver.windowState().selection().module == "layers.0.ffn.gate");
}

TEST_CASE("A folded module lists folded operators, and choosing one keeps the list", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Modules");
    clickButton(driver, "Fold &repeated layers");
    driver.clickRow(driver.find<ReportView>("modules"), "module", "layers.*.ffn");
    auto& operators = driver.find<ReportView>("module-operators");
    const std::vector<std::string> listed = shownColumn(operators, "module");
    CHECK(std::ranges::count(listed, "~layers.*.ffn.gate") == 1);
    driver.clickRow(operators, "module", "layers.*.ffn.gate");
    CHECK(driver.windowState().selection().operators.size() == 2);
    CHECK(shownColumn(operators, "module") == listed);
}

TEST_CASE("Each filter in force has a chip that removes it", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    auto& skip = driver.find<QCheckBox>("skipWarmUp");
    clickButton(driver, "Skip &warm-up");
    CHECK_THAT(driver.textOf("detailsPane"), holds("Over 35 runs"));
    driver.type(driver.find<QWidget>("runs"), "6-12");
    CHECK_THAT(driver.textOf("detailsPane"), holds("Over 3 runs"));
    driver.type(driver.find<QWidget>("runs"), "six");
    CHECK(driver.find<QLineEdit>("runs").text().toStdString() == "6-12");
    driver.type(driver.find<QWidget>("filter"), "softmax");

    for (int chips = 3; chips > 0; --chips) {
        CHECK(driver.window().findChildren<QWidget*>("chip").size() == chips);
        driver.click(driver.find<QAbstractButton>("chip"));
    }
    CHECK(driver.windowState().filter() == Filter{.method = "decode"});
    CHECK_FALSE(skip.isChecked());
    CHECK(driver.find<QLineEdit>("filter").text().isEmpty());
}

TEST_CASE("A choice of runs is dropped for a method that has none of them", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.type(driver.find<QWidget>("runs"), "5-12");
    driver.chooseMethod("token_embedding");
    CHECK(driver.windowState().filter().runs.has_value());
    driver.chooseMethod("prefill");
    CHECK_FALSE(driver.windowState().filter().runs.has_value());
}

TEST_CASE("Operators are grouped by type, and a type leads to its operators", "[navigation]") {
    WindowDriver driver({fixture("convnet_portable")});
    driver.showPage("Operators");
    clickButton(driver, "Group by &type");
    auto& types = driver.find<ReportView>("op-types");
    driver.clickRow(types, "op", "aten::convolution.out");
    const std::string count = chosenCell(types, "operators");
    driver.press(types, Qt::Key_Return);
    CHECK(shownColumn(driver.find<ReportView>("operators"), "op") ==
          std::vector<std::string>(std::stoul(count), "aten::convolution.out"));
}

TEST_CASE("Columns, panes and colours are remembered", "[navigation]") {
    const auto showsHandles = [](WindowDriver& driver) {
        driver.showPage("Operators");
        const auto& view = driver.find<ReportView>("operators");
        return !view.isColumnHidden(static_cast<int>(view.table().columnIndex("debug_handles")));
    };
    {
        WindowDriver driver({fixture("convnet_portable")});
        CHECK_FALSE(showsHandles(driver));
        QMenu columns;
        driver.find<ReportView>("operators").findChild<ColumnLayout*>()->addChoicesTo(columns);
        const QList<QAction*> choices = columns.actions();
        (*std::ranges::find(choices, "Debug handles", &QAction::text))->trigger();
        driver.trigger("details");
        driver.trigger("darkColors");
        CHECK(isDarkTheme());
    }
    WindowDriver again({fixture("convnet_portable")}, WindowDriver::Settings::Kept);
    CHECK(showsHandles(again));
    CHECK_FALSE(again.shows("detailsPane"));
    CHECK(again.window().command("darkColors")->isChecked());
    again.trigger("lightColors");
    CHECK_FALSE(isDarkTheme());
}

TEST_CASE("Every page copes with any one file, and names what takes the keyboard", "[navigation]") {
    const char* file = GENERATE("convnet_xnnpack/etdump.etdp", "convnet_xnnpack/model.pte",
                                "convnet_xnnpack/etrecord.bin", "dumps/export_modules_only_failed_run.etdp");
    WindowDriver driver({fixture(file)});
    PageTabs& tabs = driver.window().pages();
    for (int tab = 0; tab < tabs.count(); ++tab) {
        CAPTURE(file, tabs.tabText(tab).toStdString());
        driver.showPage(tabs.tabText(tab));
        CHECK_FALSE(driver.shows("failure"));
        for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool takesKeyboard = widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                       widget->focusProxy() == nullptr;
            CAPTURE(widget->metaObject()->className(), widget->objectName().toStdString());
            CHECK((!takesKeyboard || !widget->accessibleName().isEmpty() ||
                   (button != nullptr && !button->text().isEmpty())));
        }
    }
    CHECK(driver.window().size() == QSize(1280, 720));
}

TEST_CASE("Help opens the manual at the tour", "[navigation]") {
    WindowDriver driver;
    driver.trigger("manual");
    CHECK_THAT(driver.textOf(), holds("A first tour"));
}

TEST_CASE("A table stays as the user arranged it when it is filled again", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Modules");
    auto& tree = driver.find<ReportView>("modules");
    const auto layers = [&] { return tree.model()->index(0, 0, tree.model()->index(0, 0)); };
    const auto share = static_cast<int>(tree.table().columnIndex("share"));
    REQUIRE(tree.isExpanded(layers()));
    tree.collapse(layers());
    tree.header()->moveSection(tree.header()->visualIndex(share), 1);

    clickButton(driver, "Skip &warm-up");
    CHECK_FALSE(tree.isExpanded(layers()));
    CHECK(tree.header()->visualIndex(share) == 1);

    WindowDriver again({sampleFolder()}, WindowDriver::Settings::Kept);
    again.showPage("Modules");
    CHECK(again.find<ReportView>("modules").header()->visualIndex(share) == 1);
}

TEST_CASE("A tab returns to the table that it showed last", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    clickButton(driver, "Group by &type");
    driver.showPage("Overview");
    driver.showPage("Operators");
    CHECK(driver.shows("op-types"));
}

TEST_CASE("With warm-up skipped, no other run is called the first", "[navigation]") {
    WindowDriver driver({fixture("convnet_vulkan")});
    clickButton(driver, "Skip &warm-up");
    CHECK_THAT(driver.textOf(), holds("First counted") && !holds("First run"));
    driver.showPage("Methods");
    CHECK(shownColumn(driver.find<ReportView>("methods"), "first") == std::vector<std::string>{"157 ms"});
}

TEST_CASE("Back retraces pages and the tabs within them", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    driver.showPage("Fallbacks");
    driver.find<QTabWidget>("fallbackTables").setCurrentIndex(1);
    driver.trigger("back");
    CHECK(driver.shows("fallbacks"));
    driver.trigger("back");
    CHECK(driver.shows("operators"));
    driver.trigger("forward");
    driver.trigger("forward");
    CHECK(driver.shows("delegation"));
}

TEST_CASE("The pane and the list of operators follow a module into its fold, and out of a search",
          "[navigation]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Modules");
    driver.type(driver.find<QWidget>("filter"), "RmsNorm");
    driver.clickRow(driver.find<ReportView>("modules"), "module", "layers.0.attention_norm");
    CHECK_FALSE(driver.find<ReportView>("module-operators").table().rows.empty());
    clickButton(driver, "Fold &repeated layers");
    CHECK_THAT(driver.textOf("detailsHeading"), holds("layers.*.attention_norm"));
    clickButton(driver, "Fold &repeated layers");
    CHECK(driver.windowState().selection().module == "layers.0.attention_norm");
    clickButton(driver, "Fold &repeated layers");
    driver.clickRow(driver.find<ReportView>("modules"), "module", "layers.*.ffn_norm");
    clickButton(driver, "Fold &repeated layers");
    CHECK_FALSE(driver.windowState().selection().module);
}

TEST_CASE("Another method's costliest operators are shown from the top", "[navigation]") {
    WindowDriver driver({sampleFolder()});
    auto& costliest = driver.find<ReportView>("overview-operators");
    costliest.scrollToBottom();
    driver.chooseMethod("prefill");
    CHECK(costliest.indexAt({1, 1}).row() == 0);
}

TEST_CASE("A first run that the filter leaves out is not warned of", "[navigation]") {
    WindowDriver driver({fixture("convnet_xnnpack")});
    driver.showPage("Operators");
    REQUIRE(driver.shows("diagnostic"));
    driver.windowState().editFilter([](Filter& filter) { filter.runs = BlockSet::parse("5-10"); });
    driver.settle();
    CHECK_FALSE(driver.shows("diagnostic"));
}

TEST_CASE("Back retraces the tabs of the pages about the program", "[navigation]") {
    const auto [page, first, second] = GENERATE(std::tuple("Memory", "peak-tensors", "lifetimes"),
                                                std::tuple("Size", "weights", "duplicate-weights"),
                                                std::tuple("Tensors", "tensors", "accuracy"));
    WindowDriver driver({fixture("tensors_int8")});
    driver.showPage(page);
    driver.find<QTabWidget>().setCurrentIndex(1);
    driver.showPage("Operators");
    driver.trigger("back");
    CHECK(driver.shows(second));
    driver.trigger("back");
    CHECK(driver.shows(first));
}

}  // namespace etscope::test
