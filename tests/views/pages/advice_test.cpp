#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>
#include <stdexcept>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"

namespace etscope::test {
namespace {

QAbstractButton& firstButtonOfAdvice(WindowDriver& driver, const QString& text) {
    for (QAbstractButton* button : driver.find<QWidget>("findings").findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text() == text) {
            return *button;
        }
    }
    throw std::runtime_error("the advice has no button " + text.toStdString());
}

}  // namespace

TEST_CASE("The first advice is open, and its code can be copied", "[advice]") {
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("decode");
    CHECK_THAT(driver.textOf("findings"), holds("replace scaled_dot_product_attention") &&
                                              holds("copies a whole buffer") && !holds("in place"));
    driver.click(firstButtonOfAdvice(driver, "Copy Code"));
    CHECK(QGuiApplication::clipboard()->text().startsWith("def attention("));

    driver.click(firstButtonOfAdvice(driver, "What to do"));
    CHECK_THAT(driver.textOf("findings"), holds("in place"));
    CHECK(driver.windowState().selection().advice ==
          "index_put copies a whole buffer to change a part of it");

    driver.windowState().editFilter([](Filter& filter) { filter.text = "attention"; });
    driver.settle();
    CHECK_THAT(driver.textOf("findings"), holds("in place"));
}

TEST_CASE("Advice leads to its cause, and its operators are chosen on other pages", "[advice]") {
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("decode");
    driver.click(firstButtonOfAdvice(driver, "Show where"));
    const QModelIndex cause = driver.find<ReportView>("fallbacks").currentIndex();
    CHECK(cause.model()->rowCount(cause.siblingAtColumn(0)) == 30);

    driver.showPage("Operators");
    const auto chosen = std::ssize(driver.windowState().selection().operators);
    CHECK(chosen >= 30);
    CHECK(driver.find<ReportView>("operators").selectionModel()->selectedRows().size() == chosen);
    driver.showPage("Modules");
    CHECK(driver.find<ReportView>("modules").selectionModel()->selectedRows().size() >= 2);
}

TEST_CASE("Repeated layers fold on every page at once", "[advice]") {
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("decode");
    const auto showsFolded = [&](const char* table) {
        return std::ranges::count(shownColumn(driver.find<ReportView>(table), "module"),
                                  "layers.*.attention") > 0;
    };
    CHECK_FALSE(showsFolded("overview-operators"));
    driver.click(driver.find<QCheckBox>("foldOverview"),
                 {6, driver.find<QCheckBox>("foldOverview").height() / 2});
    CHECK(showsFolded("overview-operators"));
    driver.showPage("Operators");
    CHECK(driver.find<QCheckBox>("foldOperators").isChecked());
    CHECK(showsFolded("operators"));
    driver.windowState().showPage("fallbacks");
    driver.settle();
    CHECK(showsFolded("fallbacks"));
}

}  // namespace etscope::test
