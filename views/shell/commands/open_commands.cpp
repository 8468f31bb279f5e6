#include <QMainWindow>
#include <QMenu>

#include "views/shell/commands/commands.h"
#include "views/shell/opening/bundle_memory.h"
#include "views/shell/opening/opener.h"
#include "views/shell/recording/record_dialog.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

void listRecentBundles(QMenu& menu, Opener& opener) {
    menu.clear();
    for (const QStringList& paths : recentBundles()) {
        QAction* action = menu.addAction(withoutMnemonics(bundleTitle(paths)), &opener,
                                         [&opener, paths] { opener.open(paths); });
        action->setToolTip(plainToolTip(paths.join('\n')));
    }
    const bool hasAny = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(QMenu::tr("&Clear the List"), clearRecentBundles)->setEnabled(hasAny);
}

void askForBaseline(const CommandContext& context, bool wantsFolder) {
    if (!wantsFolder) {
        context.opener->openBaseline(
            askForFiles(context.window, QMenu::tr("Compare with Files or a Session")));
    } else if (const QString folder = askForFolder(context.window, QMenu::tr("Compare with a Folder"));
               !folder.isEmpty()) {
        context.opener->openBaseline({folder});
    }
}

void addCompareCommands(QMenu& menu, const CommandContext& context) {
    addProfileCommand(menu, *context.windowState,
                      {"compareFolder", QMenu::tr("&Folder…"), QMenu::tr("Ctrl+K")},
                      [context] { askForBaseline(context, true); });
    addProfileCommand(menu, *context.windowState, {"compareFiles", QMenu::tr("Files or a &Session…")},
                      [context] { askForBaseline(context, false); });
    QObject::connect(context.windowState, &WindowState::baselineWanted, &menu,
                     [context](bool folder) { askForBaseline(context, folder); });
}

/// The dialog is kept, so that recording again takes one click.
void showRecordDialog(const CommandContext& context) {
    auto* dialog = context.window->findChild<RecordDialog*>();
    if (dialog == nullptr) {
        dialog = new RecordDialog(context.window);
        QObject::connect(dialog, &RecordDialog::recorded, context.opener,
                         [opener = context.opener](const QString& folder) { opener->open({folder}); });
    }
    if (context.windowState->isOpen()) {
        for (const FileInfo& file : context.windowState->catalog().files) {
            // A zip or a session may stand for it, and those cannot be run.
            if (file.kind == FileKind::Program && std::filesystem::path(file.path).filename() == file.name) {
                dialog->suggestProgram(pathText(file.path));
            }
        }
    }
    dialog->open();
}

}  // namespace

void addOpenCommands(QMenu& menu, const CommandContext& context) {
    Opener* opener = context.opener;
    QWidget* window = context.window;
    addCommand(menu, {"openFiles", QMenu::tr("&Open Files…"), QKeySequence::Open},
               [=] { opener->open(askForFiles(window, QMenu::tr("Open Files"))); });
    addCommand(menu, {"openFolder", QMenu::tr("Open &Folder…"), QMenu::tr("Ctrl+Shift+O"), "open"}, [=] {
        if (const QString folder = askForFolder(window, QMenu::tr("Open Folder")); !folder.isEmpty()) {
            opener->open({folder});
        }
    });
    addCommand(menu, {"openSession", QMenu::tr("Open Sessio&n…")},
               [=] { opener->open(askForFiles(window, QMenu::tr("Open Session"))); });
    QMenu* recent = menu.addMenu(QMenu::tr("Open &Recent"));
    recent->setToolTipsVisible(true);
    QObject::connect(recent, &QMenu::aboutToShow, opener, [=] { listRecentBundles(*recent, *opener); });
    addCommand(menu, {"openSample", QMenu::tr("Open the Sa&mple")},
               [opener, sample = context.sampleFolder] { opener->open({sample}); });
    addCommand(menu, {"compareSample", QMenu::tr("Compare the Sample with Its Mended &Build")},
               [opener, sample = context.sampleFolder] { opener->openPair({sample}, {sample + "-mended"}); });
    addCommand(menu, {"record", QMenu::tr("Recor&d…"), QMenu::tr("Ctrl+Shift+R")},
               [context] { showRecordDialog(context); });
    menu.addSeparator();

    WindowState& windowState = *context.windowState;
    addProfileCommand(menu, windowState,
                      {"addFiles", QMenu::tr("&Add Files…"), QMenu::tr("Ctrl+Shift+A"), "add"},
                      [=] { opener->add(askForFiles(window, QMenu::tr("Add Files"))); });
    addCompareCommands(*menu.addMenu(QMenu::tr("Compare &with")), context);
    addProfileCommand(menu, windowState, {"reload", QMenu::tr("Re&load"), QKeySequence::Refresh},
                      [=] { opener->reload(); });
    addProfileCommand(menu, windowState, {"close", QMenu::tr("&Close"), QMenu::tr("Ctrl+W")},
                      [=] { opener->close(); });
}

}  // namespace etscope
