// What a person without a pointer does. Keys go to whichever widget has the focus.
#include <QApplication>
#include <QMenu>
#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "tests/views/support/window_driver.h"
#include "views/pages/memory/memory_chart.h"
#include "views/pages/tensors/snr_chart.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

void pressKey(WindowDriver& driver, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QWidget* focused = QApplication::focusWidget();
    driver.press(focused != nullptr ? *focused : driver.window(), key, modifiers);
}

/// What Tab reaches from the tabs of the pages until it is back there. A text's links count as the text.
QWidgetList roundOfTab(WindowDriver& driver, Qt::Key key = Qt::Key_Tab) {
    constexpr int kMostPresses = 200;
    driver.window().pages().setFocus();
    QWidgetList reached;
    for (int press = 0; press < kMostPresses && !reached.contains(&driver.window().pages()); ++press) {
        QTest::keyClick(QApplication::focusWidget(), key);
        if (!reached.contains(QApplication::focusWidget())) {
            reached += QApplication::focusWidget();
        }
    }
    return reached;
}

}  // namespace

TEST_CASE("On every page, Tab reaches all that takes the keyboard, the page before the details",
          "[keyboard]") {
    WindowDriver driver({GENERATE(sampleFolder(), fixture("tensors_int8"))});
    const auto& details = driver.find<QWidget>("detailsPane");
    onEveryTab(driver, [&] {
        const QWidgetList reached = roundOfTab(driver);
        for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
            if (widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                widget->focusProxy() == nullptr) {
                CAPTURE(driver.windowState().page(), widget->metaObject()->className());
                REQUIRE(reached.contains(widget));
            }
        }
        const auto inDetails =
            std::ranges::find_if(reached, [&](QWidget* stop) { return details.isAncestorOf(stop); });
        CHECK(std::none_of(inDetails, reached.end(), [&](QWidget* stop) {
            return driver.window().pages().currentPage()->isAncestorOf(stop);
        }));
    });
}

TEST_CASE("Shift+Tab goes the same way back", "[keyboard]") {
    WindowDriver driver({sampleFolder()});
    QWidgetList back = roundOfTab(driver, Qt::Key_Backtab);
    std::reverse(back.begin(), back.end() - 1);
    CHECK(back == roundOfTab(driver));
}

TEST_CASE("F6 moves between the panes, and a ring shows where the keyboard is", "[keyboard]") {
    WindowDriver driver({sampleFolder()});
    driver.find<QWidget>("filter").setFocus();
    pressKey(driver, Qt::Key_F6);
    CHECK(driver.find<QWidget>("focusRing").parentWidget()->objectName() == "methodList");
    pressKey(driver, Qt::Key_Down);
    CHECK(driver.windowState().filter().method == "prefill");
    pressKey(driver, Qt::Key_F6);
    CHECK(driver.window().pages().currentPage()->isAncestorOf(QApplication::focusWidget()));
    driver.trigger("details");
    pressKey(driver, Qt::Key_F6);
    CHECK(driver.find<QWidget>("method").hasFocus());
    CHECK_FALSE(driver.shows("focusRing"));
    driver.window().pages().setFocus();
    pressKey(driver, Qt::Key_Backtab);
    CHECK(driver.find<QWidget>("focusRing").parentWidget()->objectName() == "files");
}

TEST_CASE("When the widget with the keyboard goes away, its neighbour takes over", "[keyboard]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    clickButton(driver, "Skip &warm-up");
    driver.find<QWidget>("chip").setFocus();
    pressKey(driver, Qt::Key_Space);
    CHECK(driver.windowState().filter().skip == 0);
    CHECK(driver.find<QWidget>("groupByType").hasFocus());
}

TEST_CASE("Keys step through the memory map, along it and across it", "[keyboard]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Memory");
    auto& chart = driver.find<MemoryChart>();
    const ArenaMap& map = chart.map();
    chart.setFocus();
    pressKey(driver, Qt::Key_End);
    CHECK(driver.windowState().selection() == map.subjects.back());
    pressKey(driver, Qt::Key_Left);
    const std::size_t chosen = map.tensors.size() - 2;
    CHECK(driver.windowState().selection() == map.subjects[chosen]);
    pressKey(driver, Qt::Key_Down);
    const std::size_t below = tensorBeside(map.tensors, chosen, ArenaSide::Below).value_or(chosen);
    CHECK(map.tensors[below].offset < map.tensors[chosen].offset);
    CHECK(driver.windowState().selection() == map.subjects[below]);
    CHECK_THAT(driver.textOf(), holds(map.tensors[below].shape + " " + map.tensors[below].dtype));
}

TEST_CASE("Keys step through the SNR chart, and Shift+F10 opens its menu", "[keyboard]") {
    WindowDriver driver({fixture("tensors_int8")});
    driver.window().opener().openBaseline({pathText(fixture("tensors_fp32"))});
    driver.settle();
    driver.windowState().showPage("tensors/baseline");
    driver.settle();
    driver.find<SnrChart>().setFocus();
    pressKey(driver, Qt::Key_Right);
    pressKey(driver, Qt::Key_Right);
    CHECK(driver.windowState().selection().module == "0.act");

    pressKey(driver, Qt::Key_F10, Qt::ShiftModifier);
    auto& menu = driver.find<QMenu>();
    driver.press(menu, Qt::Key_D);
    CHECK(driver.windowState().page() == "modules");
}

TEST_CASE("Going to a page gives the keyboard to its main part", "[keyboard]") {
    WindowDriver driver({sampleFolder()});
    CHECK(driver.find<QWidget>("overview-operators").hasFocus());
    pressKey(driver, Qt::Key_3, Qt::ControlModifier);
    CHECK(driver.find<QWidget>("modules").hasFocus());
    pressKey(driver, Qt::Key_6, Qt::ControlModifier);
    pressKey(driver, Qt::Key_L);
    CHECK_THAT(driver.textOf(), holds("The slowest run"));
    pressKey(driver, Qt::Key_0, Qt::ControlModifier);
    pressKey(driver, Qt::Key_PageDown, Qt::ControlModifier);
    pressKey(driver, Qt::Key_PageDown, Qt::ControlModifier);
    pressKey(driver, Qt::Key_PageDown, Qt::ControlModifier);
    CHECK(driver.find<QWidget>("sqlEditor").hasFocus());
}

TEST_CASE("Every page has a shortcut that leads to it", "[keyboard]") {
    WindowDriver driver({fixture("convnet_xnnpack")});
    driver.showPage("SQL");
    for (const PageEntry& page : allPages()) {
        const QKeyCombination keys = QKeySequence(toQString(page.shortcut))[0];
        pressKey(driver, keys.key(), keys.keyboardModifiers());
        CHECK(driver.windowState().page() == page.id);
    }
}

TEST_CASE("Enter follows a finding to the top of its run's table", "[keyboard]") {
    WindowDriver driver({fixture("convnet_vulkan")});
    pressKey(driver, Qt::Key_6, Qt::ControlModifier);
    pressKey(driver, Qt::Key_L);
    auto& excess = driver.find<ReportView>("run-excess");
    driver.clickRow(excess, "op", shownColumn(excess, "op").back());
    excess.scrollToBottom();
    driver.showPage("Overview");
    named<QAbstractButton>(driver, "Show why").setFocus();
    pressKey(driver, Qt::Key_Return);
    CHECK(driver.find<QWidget>("timeline").hasFocus());
    CHECK(excess.indexAt({1, 1}).row() == 0);
}

}  // namespace etscope::test
