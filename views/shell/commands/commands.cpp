#include "views/shell/commands/commands.h"

#include <QMenu>

#include "views/state/session.h"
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

QAction* addProfileCommand(QMenu& menu, Session& session, const Command& command,
                           const std::function<void()>& run) {
    QAction* action = addCommand(menu, command, run);
    action->setEnabled(session.isOpen());
    QObject::connect(&session, &Session::profileReplaced, action,
                     [action, &session] { action->setEnabled(session.isOpen()); });
    return action;
}

}  // namespace etscope
