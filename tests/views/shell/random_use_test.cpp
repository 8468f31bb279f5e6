// Uses every page with random keys, clicks and drags. docs/architecture.md says how to run it for longer.
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMimeData>
#include <QPointer>
#include <QTest>
#include <QThread>
#include <QTimer>
#include <QWindow>
#include <array>
#include <random>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/pages/page.h"
#include "views/shell/page_tabs.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

int settingOr(const char* variable, int usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
}

/// Sends its input through the windowing layer, so that shortcuts, focus and modality apply as for a person.
class RandomUser {
public:
    RandomUser(WindowDriver& driver, int seed) : driver_(driver), random_(static_cast<unsigned>(seed)) {
        // Menus and some dialogs wait in an event loop of their own, in which only a timer gets a turn.
        inMenus_.callOnTimeout([this] {
            if (QThread::currentThread()->loopLevel() > 0) {
                act();
            }
        });
        inMenus_.start(1);
        rescue_.callOnTimeout([] {
            if (QWidget* top = topmost();
                top != nullptr && (QThread::currentThread()->loopLevel() > 1 || asksAboutFiles(top))) {
                top->close();
            }
        });
        rescue_.start(1);
    }

    void act() {
        QWidget* top = topmost();
        if (top != nullptr && (asksAboutFiles(top) || below(12) == 0)) {
            top->close();
            return;
        }
        QWidget& root = top != nullptr ? *top : driver_.window();
        // Pressing Quit only hides it.
        driver_.window().show();
        if (QWindow* window = root.windowHandle()) {
            below(2) == 0 ? pressKey(*window) : useMouse(*window, root);
        }
    }

    int below(std::size_t count) { return static_cast<int>(random_() % count); }

    void closeAllButTheWindow() {
        for (QWidget* other : QApplication::topLevelWidgets()) {
            if (other != &driver_.window()) {
                other->close();
            }
        }
        driver_.window().show();
        driver_.window().activateWindow();
    }

private:
    static QWidget* topmost() {
        QWidget* popup = QApplication::activePopupWidget();
        return popup != nullptr ? popup : QApplication::activeModalWidget();
    }

    /// Never answered, since random keys would write anywhere.
    static bool asksAboutFiles(QWidget* widget) { return qobject_cast<QFileDialog*>(widget) != nullptr; }

    Qt::KeyboardModifiers someModifiers() {
        constexpr std::array kModifiers{Qt::ControlModifier, Qt::ShiftModifier, Qt::AltModifier};
        return below(3) == 0 ? kModifiers[below(kModifiers.size())] : Qt::NoModifier;
    }

    /// QTest::keyClick() would go on using a window that the key has closed.
    static void strike(QWindow& window, Qt::Key key, Qt::KeyboardModifiers modifiers,
                       const QString& text = {}) {
        const QPointer<QWindow> alive = &window;
        QTest::simulateEvent(&window, true, key, modifiers, text, false);
        if (alive) {
            QTest::simulateEvent(&window, false, key, modifiers, text, false);
        }
    }

    void pressKey(QWindow& window) {
        constexpr std::array kKeys{
            Qt::Key_Up,     Qt::Key_Down,      Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Home,  Qt::Key_End,
            Qt::Key_PageUp, Qt::Key_PageDown,  Qt::Key_Tab,    Qt::Key_Return, Qt::Key_Space, Qt::Key_Escape,
            Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Insert, Qt::Key_F5,     Qt::Key_F6,    Qt::Key_Menu};
        const int kind = below(8);
        if (kind == 0) {
            auto* content = new QMimeData;
            if (below(2) == 0) {
                content->setText("2,4-5\n<b>");
            }
            QGuiApplication::clipboard()->setMimeData(content);
            strike(window, Qt::Key_V, Qt::ControlModifier);
        } else if (kind < 4) {
            const auto letter = static_cast<char>(' ' + below(95));
            strike(window, QTest::asciiToKey(letter), someModifiers(), QString(QChar(letter)));
        } else {
            const Qt::Key key = kKeys[below(kKeys.size())];
            strike(window, key, someModifiers());
        }
    }

    QPoint pointIn(const QWidget& widget, const QWidget& root) {
        return widget.mapTo(&root, QPoint(below(static_cast<std::size_t>(widget.width())),
                                          below(static_cast<std::size_t>(widget.height()))));
    }

    void useMouse(QWindow& window, QWidget& root) {
        // Mostly on the page, and by widget and not by area, so that small controls get their share.
        QWidget& area =
            &root == &driver_.window() && below(3) > 0 ? *driver_.window().pages().currentPage() : root;
        QList<QWidget*> widgets = area.findChildren<QWidget*>() << &root;
        widgets.removeIf([&](const QWidget* widget) {
            return !widget->isVisible() || widget->window() != &root || widget->size().isEmpty();
        });
        if (widgets.empty()) {
            return;
        }
        QWidget& widget = *widgets[below(static_cast<std::size_t>(widgets.size()))];
        const QRect inside = root.rect().adjusted(1, 1, -1, -1);
        const QPoint from = pointIn(widget, root);
        const QPoint to = pointIn(widget, root);
        if (!inside.contains(from) || !inside.contains(to)) {
            return;
        }
        const Qt::KeyboardModifiers keys = someModifiers();
        const QPointer<QWindow> alive = &window;
        const int kind = below(10);
        if (kind < 6) {
            constexpr std::array kButtons{Qt::LeftButton,  Qt::LeftButton,   Qt::LeftButton,
                                          Qt::RightButton, Qt::MiddleButton, Qt::BackButton};
            QTest::mouseClick(&window, kButtons[kind], keys, from);
        } else if (kind == 6) {
            QTest::mouseDClick(&window, Qt::LeftButton, keys, from);
        } else if (kind == 7) {
            QWheelEvent wheel(from, root.mapToGlobal(from), {}, {0, below(2400) - 1200}, {}, keys,
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(&window, &wheel);
        } else {
            QTest::mousePress(&window, Qt::LeftButton, keys, from);
            if (alive) {
                QTest::mouseMove(&window, to);
            }
            if (alive) {
                QTest::mouseRelease(&window, Qt::LeftButton, keys, to);
            }
        }
    }

    WindowDriver& driver_;
    std::mt19937 random_;
    QTimer inMenus_;
    QTimer rescue_;
};

TEST_CASE("Random keys and clicks on every page break nothing", "[random-use]") {
    const auto [bundle, baseline] = GENERATE(table<std::filesystem::path, std::filesystem::path>(
        {{sampleFolder(), sampleFolder()},
         {fixture("tensors_int8"), fixture("tensors_fp32")},
         {fixture("twin_methods"), fixture("twin_methods/etdump.etdp")}}));
    const int seed = settingOr("ETSCOPE_SEED", 1);
    CAPTURE(seed, bundle);
    WindowDriver driver;
    QStringList failures;
    QObject::connect(&driver.windowState(), &WindowState::failed, &driver.window(),
                     [&](const QString& message) { failures += message; });
    RandomUser user(driver, seed);
    const PageTabs& pages = driver.window().pages();
    constexpr int kStepsPerVisit = 25;
    for (int visit = 0; visit < pages.count() * settingOr("ETSCOPE_ROUNDS", 1); ++visit) {
        if (!driver.windowState().isOpen()) {
            driver.open({bundle});
            driver.window().opener().openBaseline({pathText(baseline)});
            driver.settle();
        }
        driver.showPage(pages.tabText(visit % pages.count()));
        for (int step = 0; step < kStepsPerVisit; ++step) {
            user.act();
            // People do not always wait for the answer.
            if (user.below(3) == 0) {
                driver.settle();
            }
        }
        user.closeAllButTheWindow();
        driver.settle();
    }
    INFO(failures.join('\n').toStdString());
    CHECK(failures.isEmpty());
}

}  // namespace
}  // namespace etscope::test
