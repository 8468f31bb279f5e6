// Uses the real window as a person would. Every action returns once the window has finished reacting.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "views/shell/main_window.h"
#include "views/table/report_view.h"

namespace etscope::test {

using Paths = std::vector<std::filesystem::path>;

class WindowDriver {
public:
    enum class Settings { Fresh, Kept };

    /// Shows a window of 1280 by 720, and opens `paths` if there are any.
    explicit WindowDriver(const Paths& paths = {}, Settings settings = Settings::Fresh);
    /// With another way to load files.
    explicit WindowDriver(LoadFunction load, Settings settings = Settings::Fresh);

    MainWindow& window() { return window_; }
    WindowState& windowState() { return window_.windowState(); }

    /// Handles events until no work is under way.
    void settle();
    void open(const Paths& paths);
    void showPage(const QString& title);
    void chooseMethod(const QString& name);
    void click(QWidget& widget, QPoint point = {});
    /// Clicks the first row whose cell in `column` shows `text`, or holds it in full.
    void clickRow(ReportView& view, const std::string& column, const std::string& text);
    /// Replaces the field's text, and presses Enter.
    void type(QWidget& field, const QString& text);
    void press(QWidget& widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Follows the first link in the details pane whose text holds `text`.
    void followLink(const QString& text);
    /// Runs a menu command by its object name.
    void trigger(const char* command);
    /// The same for a command, or a button, that asks for a file or a folder.
    void trigger(const char* command, const std::filesystem::path& answer);
    void clickAndAnswer(QWidget& button, const std::filesystem::path& answer);

    /// The first visible widget of this type, and of this object name if one is given. Throws if there is
    /// none.
    template <typename Widget>
    Widget& find(const QString& name = {}) const {
        for (Widget* widget : window_.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return *widget;
            }
        }
        throw std::runtime_error("no such widget is visible: " + name.toStdString());
    }
    bool shows(const QString& name) const;
    /// All text in the visible labels and text boxes of a widget, or of the whole window.
    std::string textOf(const QString& name = {}) const;

private:
    MainWindow window_;
};

/// What a view shows in one column, from top to bottom, closed branches included.
std::vector<std::string> shownColumn(const ReportView& view, const std::string& column);

}  // namespace etscope::test
