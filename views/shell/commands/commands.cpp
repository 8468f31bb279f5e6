#include "views/shell/commands/commands.h"

#include <QMenu>

#include "views/state/window_state.h"
#include "views/theme/icons.h"

namespace etscope {

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& run) {
    QAction* action = menu.addAction(command.text, command.shortcut, &menu, run);
    action->setObjectName(command.name);
    if (!command.icon.isEmpty()) {
        action->setIcon(themedIcon(command.icon));
    }
    if (!command.shortcut.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), command.shortcut.toString(QKeySequence::NativeText)));
    }
    return action;
}

QAction* addProfileCommand(QMenu& menu, WindowState& windowState, const Command& command,
                           const std::function<void()>& run) {
    QAction* action = addCommand(menu, command, run);
    action->setEnabled(windowState.isOpen());
    QObject::connect(&windowState, &WindowState::profileReplaced, action,
                     [action, &windowState] { action->setEnabled(windowState.isOpen()); });
    return action;
}

}  // namespace etscope
