// The View menu's choice of colours.
#include <QActionGroup>
#include <QMenu>

#include "views/shell/commands/commands.h"
#include "views/theme/appearance.h"

namespace etscope {

void addAppearanceCommands(QMenu& menu) {
    auto* choices = new QActionGroup(&menu);
    const auto offer = [&](const Command& command, Appearance appearance) {
        QAction* action = addCommand(menu, command, [appearance] { setAppearance(appearance); });
        action->setCheckable(true);
        action->setChecked(appearance == rememberedAppearance());
        choices->addAction(action);
    };
    offer({"systemColors", QMenu::tr("Follow the &System")}, Appearance::System);
    offer({"lightColors", QMenu::tr("&Light")}, Appearance::Light);
    offer({"darkColors", QMenu::tr("&Dark")}, Appearance::Dark);
}

}  // namespace etscope
