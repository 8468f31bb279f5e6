#include <QMainWindow>
#include <QMenu>
#include <memory>

#include "model/text/display.h"
#include "model/writers/csv_export.h"
#include "model/writers/staged_file.h"
#include "model/writers/table_writer.h"
#include "views/pages/page.h"
#include "views/shell/commands/commands.h"
#include "views/shell/page_tabs.h"
#include "views/state/query.h"
#include "views/theme/text.h"
#include "views/widgets/file_dialogs.h"

namespace etscope {
namespace {

/// Runs `write` on the worker, with progress and Cancel, and then announces `done`.
void runExport(Session& session, const QString& done,
               std::function<void(const Profile&, const Progress&)> write) {
    startTask(session, QMenu::tr("Exporting")).ask(std::move(write), [&session, done] {
        emit session.announced(done);
    });
}

void exportTableInView(const CommandContext& context) {
    Session& session = *context.session;
    std::optional<Table> shown = context.pages->currentPage()->exportedTable();
    if (!shown) {
        emit session.announced(QMenu::tr("This page shows no table to export."));
        return;
    }
    const auto table = std::make_shared<const Table>(std::move(*shown));
    const QString name =
        toQString(session.filter().method.value_or("profile") + "-" + session.page() + ".csv");
    const QString path =
        askWhereToSave(context.window, QMenu::tr("Export CSV"), name, QMenu::tr("CSV (*.csv)"));
    if (path.isEmpty()) {
        return;
    }
    runExport(session,
              QMenu::tr("Wrote %1 to %2").arg(toQString(formatCount(std::ssize(table->rows), "row")), path),
              [table, file = toPath(path)](const Profile& /*profile*/, const Progress& progress) {
                  writeFileWhole(file, [&](std::ostream& out) {
                      writeTable(*table, TableFormat::Csv, out);
                      progress.stopIfCancelled();
                  });
              });
}

void exportAllReports(const CommandContext& context) {
    const QString folder = askForFolder(context.window, QMenu::tr("Export All Reports into a Folder"));
    if (folder.isEmpty()) {
        return;
    }
    // Every method and every row, of the runs that count now.
    const Filter& shown = context.session->filter();
    runExport(*context.session, QMenu::tr("Wrote every report of every method to %1").arg(folder),
              [filter = Filter{.skip = shown.skip, .runs = shown.runs}, path = toPath(folder)](
                  const Profile& profile, const Progress& progress) {
                  exportCsv(profile, filter, path, progress);
              });
}

void saveChartInView(const CommandContext& context) {
    if (SavableChart* chart = context.pages->currentPage()->chart()) {
        saveChartAs(*chart, context.window);
    } else {
        emit context.session->announced(QMenu::tr("This page shows no chart to save."));
    }
}

}  // namespace

void addExportCommands(QMenu& menu, const CommandContext& context) {
    const auto add = [&](const Command& command, void (*run)(const CommandContext&)) {
        addProfileCommand(menu, *context.session, command, [context, run] { run(context); });
    };
    add({"exportCsv", QMenu::tr("&Export CSV…"), QMenu::tr("Ctrl+E"), "export"}, exportTableInView);
    add({"exportAll", QMenu::tr("Export All Re&ports…"), QMenu::tr("Ctrl+Shift+E")}, exportAllReports);
    add({"saveChart", QMenu::tr("Save C&hart…")}, saveChartInView);
}

}  // namespace etscope
