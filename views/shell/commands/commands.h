// The menus. Each command is a QAction with an object name, by which the toolbar and tests find it.
#pragma once

#include <QKeySequence>
#include <QString>
#include <QWidgetList>
#include <functional>

class QAction;
class QMainWindow;
class QMenu;

namespace etscope {

class Opener;
class PageTabs;
class WindowState;

/// What commands act on. All of it outlives them.
struct CommandContext {
    QMainWindow* window = nullptr;
    WindowState* windowState = nullptr;
    Opener* opener = nullptr;
    PageTabs* pages = nullptr;
    QString sampleFolder;
};

struct Command {
    const char* name = "";
    QString text;
    QKeySequence shortcut;
    /// In resources/icons. May be empty.
    QString icon;
};

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& run);
/// The same, enabled only while a profile is open.
QAction* addProfileCommand(QMenu& menu, WindowState& windowState, const Command& command,
                           const std::function<void()>& run);

void addOpenCommands(QMenu& menu, const CommandContext& context);
void addExportCommands(QMenu& menu, const CommandContext& context);
void addEditCommands(QMenu& menu, const CommandContext& context);
void addAppearanceCommands(QMenu& menu);
void addGoCommands(QMenu& menu, const CommandContext& context);
/// Commands that move the keyboard through `panes`.
void addPaneSteps(QMenu& menu, WindowState& windowState, const QWidgetList& panes);
void addHelpCommands(QMenu& menu, const CommandContext& context);

}  // namespace etscope
