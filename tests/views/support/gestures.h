// What the tests of charts and their pages do beyond the driver's clicks.
#pragma once

#include <QAbstractButton>
#include <QTabWidget>
#include <QTest>
#include <functional>

#include "tests/views/support/window_driver.h"
#include "views/pages/page.h"
#include "views/shell/page_tabs.h"

namespace etscope::test {

/// The visible widget of a type that a screen reader calls `name`, or a button that reads so.
template <typename Widget>
Widget& named(WindowDriver& driver, const QString& name) {
    for (Widget* widget : driver.window().findChildren<Widget*>()) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        if (widget->isVisible() && (widget->accessibleName() == name || (button && button->text() == name))) {
            return *widget;
        }
    }
    throw std::runtime_error("nothing visible is called " + name.toStdString());
}

inline void clickButton(WindowDriver& driver, const QString& name) {
    auto& button = named<QAbstractButton>(driver, name);
    driver.click(button, {6, button.height() / 2});
}

inline void drag(WindowDriver& driver, QWidget& widget, QPoint from, QPoint to,
                 Qt::KeyboardModifiers keys = {}) {
    QTest::mousePress(&widget, Qt::LeftButton, keys, from);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, keys, to);
    driver.settle();
}

/// Calls `look` on each page, and on each tab within one.
inline void onEveryTab(WindowDriver& driver, const std::function<void()>& look) {
    const PageTabs& pages = driver.window().pages();
    for (int page = 0; page < pages.count(); ++page) {
        driver.showPage(pages.tabText(page));
        look();
        auto* inner = pages.currentPage()->findChild<QTabWidget*>();
        for (int tab = 1; inner != nullptr && inner->isVisible() && tab < inner->count(); ++tab) {
            inner->setCurrentIndex(tab);
            driver.settle();
            look();
        }
    }
}

/// The blocks that a filter on runs leaves.
inline std::string chosenRuns(WindowDriver& driver) {
    return driver.windowState().filter().runs.value_or(BlockSet()).text();
}

}  // namespace etscope::test
