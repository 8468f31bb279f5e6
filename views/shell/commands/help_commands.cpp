#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>

#include "model/base/version.h"
#include "views/shell/commands/commands.h"
#include "views/shell/commands/manual_window.h"
#include "views/widgets/text.h"

namespace etscope {

void addHelpCommands(QMenu& menu, const CommandContext& context) {
    QWidget* window = context.window;
    addCommand(menu, {"manual", QMenu::tr("&Manual"), QKeySequence::HelpContents}, [window] {
        auto* manual = window->findChild<ManualWindow*>();
        manual = manual != nullptr ? manual : new ManualWindow(window);
        manual->show();
        manual->raise();
        manual->activateWindow();
    });
    addCommand(menu, {"about", QMenu::tr("&About etscope")}, [window] {
        QMessageBox::about(
            window, QMenu::tr("About etscope"),
            QMenu::tr("<h3>etscope %1</h3><p>Shows where an ExecuTorch model's time goes, in the terms of "
                      "the model.</p><p>Free software under the GNU General Public License, version 3 or "
                      "later, with no warranty. Built with Qt %2, QCustomPlot, SQLite and FlatBuffers.</p>")
                .arg(toQString(version()), qVersion()));
    })->setMenuRole(QAction::AboutRole);
}

}  // namespace etscope
