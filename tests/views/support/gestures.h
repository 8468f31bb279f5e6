// What the tests of charts and their pages do beyond the driver's clicks.
#pragma once

#include <QAbstractButton>
#include <QTest>

#include "tests/views/support/window_driver.h"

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

/// The blocks that a filter on runs leaves.
inline std::string chosenRuns(WindowDriver& driver) {
    return driver.session().filter().runs.value_or(BlockSet()).text();
}

}  // namespace etscope::test
