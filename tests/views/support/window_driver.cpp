#include "tests/views/support/window_driver.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QTest>
#include <QTextBlock>
#include <QTextEdit>
#include <QTimer>
#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "parsers/loader.h"
#include "tests/support/files.h"
#include "views/shell/page_tabs.h"
#include "views/table/report_model.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

QString sampleAfterPreparing(WindowDriver::Settings settings) {
    if (settings == WindowDriver::Settings::Fresh) {
        QSettings().clear();
    }
    return pathText(sampleFolder());
}

/// Answers the file dialog that `open` brings up, which waits in an event loop of its own.
void answerDialog(const std::function<void()>& open, const std::filesystem::path& answer) {
    bool answered = false;
    QTimer poll;
    poll.callOnTimeout([&] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            poll.stop();
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(pathText(answer));
            dialog->setOption(QFileDialog::DontConfirmOverwrite);
            static_cast<QDialog*>(dialog)->accept();
            answered = !dialog->isVisible();
            dialog->close();
        }
    });
    poll.start(0);
    open();
    if (!answered) {
        throw std::runtime_error("no dialog took " + answer.string());
    }
}

const ReportModel& modelOf(const ReportView& view) {
    return *qobject_cast<const ReportModel*>(view.model());
}

/// The position of a character within the first link that holds `text`, or -1.
int positionOfLink(const QTextDocument& document, const QString& text) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.isAnchor() && block.text().mid(range.start, range.length).contains(text)) {
                return block.position() + range.start + 1;
            }
        }
    }
    return -1;
}

}  // namespace

WindowDriver::WindowDriver(LoadFunction load, Settings settings)
    : window_(std::move(load), sampleAfterPreparing(settings)) {
    window_.resize(1280, 720);
    window_.show();
    window_.activateWindow();
    settle();
}

WindowDriver::WindowDriver(const Paths& paths, Settings settings) : WindowDriver(loadProfile, settings) {
    open(paths);
}

void WindowDriver::settle() {
    constexpr int kQuietRounds = 4;
    constexpr int kPatienceMs = 120'000;
    QElapsedTimer waited;
    waited.start();
    // An answer may lead to another question, which is asked a round or two later.
    for (int quiet = 0; quiet < kQuietRounds;) {
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        quiet = windowState().isIdle() && window_.opener().isIdle() ? quiet + 1 : 0;
        if (quiet == 0) {
            QTest::qSleep(1);
        }
        if (waited.hasExpired(kPatienceMs)) {
            throw std::runtime_error("the window does not come to rest");
        }
    }
}

void WindowDriver::open(const Paths& paths) {
    QStringList names;
    std::ranges::transform(paths, std::back_inserter(names), pathText);
    window_.opener().open(names);
    settle();
}

void WindowDriver::click(QWidget& widget, QPoint point) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, point);
    settle();
}

void WindowDriver::showPage(const QString& title) {
    PageTabs& tabs = window_.pages();
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (tabs.tabText(tab) == title) {
            return click(tabs, tabs.tabRect(tab).center());
        }
    }
    throw std::runtime_error("no page is called " + title.toStdString());
}

void WindowDriver::chooseMethod(const QString& name) {
    const auto& list = find<QListWidget>("methodList");
    const QList<QListWidgetItem*> items = list.findItems(name, Qt::MatchExactly);
    if (items.empty()) {
        throw std::runtime_error("no method is called " + name.toStdString());
    }
    click(*list.viewport(), list.visualItemRect(items.front()).center());
}

void WindowDriver::clickRow(ReportView& view, const std::string& column, const std::string& text) {
    const ReportModel& model = modelOf(view);
    const std::size_t position = view.table().columnIndex(column);
    for (const std::size_t row : model.shownOrder()) {
        if (view.table().rows[row].cells[position] == Cell(text) ||
            model.indexOfRow(row, static_cast<int>(position)).data() == toQString(text)) {
            const QModelIndex first = model.indexOfRow(row, view.treePosition());
            view.scrollTo(first);
            view.setFocus();
            return click(*view.viewport(), view.visualRect(first).center());
        }
    }
    throw std::runtime_error("no row shows " + text);
}

void WindowDriver::type(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    press(field, Qt::Key_Return);
}

void WindowDriver::press(QWidget& widget, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(&widget, key, modifiers);
    settle();
}

void WindowDriver::followLink(const QString& text) {
    for (QTextEdit* sheet : find<QWidget>("detailsPane").findChildren<QTextEdit*>()) {
        if (const int position = positionOfLink(*sheet->document(), text);
            position >= 0 && sheet->isVisible()) {
            QTextCursor cursor(sheet->document());
            cursor.setPosition(position);
            return click(*sheet->viewport(), sheet->cursorRect(cursor).center());
        }
    }
    throw std::runtime_error("no link holds " + text.toStdString());
}

void WindowDriver::trigger(const char* command) {
    QAction* action = window_.command(command);
    if (action == nullptr || !action->isEnabled()) {
        throw std::runtime_error(std::string("the command is not available: ") + command);
    }
    action->trigger();
    settle();
}

void WindowDriver::trigger(const char* command, const std::filesystem::path& answer) {
    answerDialog([&] { trigger(command); }, answer);
}

void WindowDriver::clickAndAnswer(QWidget& button, const std::filesystem::path& answer) {
    answerDialog([&] { click(button); }, answer);
}

bool WindowDriver::shows(const QString& name) const {
    return std::ranges::any_of(window_.findChildren<QWidget*>(name), &QWidget::isVisible);
}

std::string WindowDriver::textOf(const QString& name) const {
    const QWidget& root = name.isEmpty() ? static_cast<const QWidget&>(window_) : find<QWidget>(name);
    QStringList texts;
    QList<const QWidget*> widgets{&root};
    std::ranges::copy(root.findChildren<QWidget*>(), std::back_inserter(widgets));
    for (const QWidget* widget : std::as_const(widgets)) {
        if (const auto* label = qobject_cast<const QLabel*>(widget); label != nullptr && label->isVisible()) {
            texts += label->text();
        } else if (const auto* box = qobject_cast<const QTextEdit*>(widget);
                   box != nullptr && box->isVisible()) {
            texts += box->toPlainText();
        }
    }
    return texts.join(' ').simplified().toStdString();
}

std::vector<std::string> shownColumn(const ReportView& view, const std::string& column) {
    const QAbstractItemModel& model = *view.model();
    const auto position = static_cast<int>(view.table().columnIndex(column));
    std::vector<std::string> cells;
    const std::function<void(const QModelIndex&)> read = [&](const QModelIndex& parent) {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            cells.push_back(model.index(row, position, parent).data().toString().toStdString());
            read(model.index(row, 0, parent));
        }
    };
    read({});
    return cells;
}

}  // namespace etscope::test
