#include <QMainWindow>
#include <QMenu>
#include <memory>

#include "model/base/task.h"
#include "model/base/text/format.h"
#include "model/exports/exports.h"
#include "model/exports/files/staged_file.h"
#include "model/exports/text/table_writer.h"
#include "views/charts/save_chart.h"
#include "views/pages/page.h"
#include "views/shell/commands/commands.h"
#include "views/shell/opening/opener.h"
#include "views/shell/page_tabs.h"
#include "views/state/export_path.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// Runs `write` on the worker, with progress and Cancel, and then announces `done`.
void runExport(const CommandContext& context, const QString& path, const QString& done,
               std::function<void(const Profile&, const Progress&)> write) {
    WindowState& windowState = *context.windowState;
    Query& task = startTask(windowState, QMenu::tr("Exporting"));
    context.opener->expectWrite(task, path);
    task.ask(std::move(write), [&windowState, done] { emit windowState.announced(done); });
}

void exportTableInView(const CommandContext& context) {
    WindowState& windowState = *context.windowState;
    const ReportView* view = context.pages->currentPage()->tableView();
    if (view == nullptr) {
        emit windowState.announced(QMenu::tr("This page shows no table to export."));
        return;
    }
    const auto table = std::make_shared<const Table>(view->tableAsShown());
    const QString name =
        toQString(windowState.filter().method.value_or("profile")) + "-" + view->objectName() + ".csv";
    const QString path = askWhereToExport(*context.windowState, context.window, QMenu::tr("Export CSV"), name,
                                          QMenu::tr("CSV (*.csv)"));
    if (path.isEmpty()) {
        return;
    }
    runExport(context, path,
              QMenu::tr("Wrote %1 to %2").arg(toQString(formatCount(std::ssize(table->rows), "row")), path),
              [table, file = toPath(path)](const Profile& /*profile*/, const Progress& progress) {
                  writeFileWhole(file, [&](std::ostream& out) {
                      writeTable(*table, TableFormat::Csv, out);
                      progress.stopIfCancelled();
                  });
              });
}

using ProfileWriter = void (*)(const Profile&, const Filter&, const std::filesystem::path&, const Progress&);

/// Every method and every row, of the runs that count now. Does nothing without a path.
void exportProfile(const CommandContext& context, ProfileWriter write, const QString& path,
                   const QString& done) {
    if (path.isEmpty()) {
        return;
    }
    const Filter& shown = context.windowState->filter();
    const Filter filter{.skip = shown.skip, .runs = shown.runs};
    runExport(context, path, done.arg(path),
              [write, filter, destination = toPath(path)](const Profile& profile, const Progress& progress) {
                  write(profile, filter, destination, progress);
              });
}

void exportAllReports(const CommandContext& context) {
    exportProfile(context, exportCsv,
                  askForFolder(context.window, QMenu::tr("Export All Reports into a Folder")),
                  QMenu::tr("Wrote every report of every method to %1"));
}

void saveSessionAs(const CommandContext& context) {
    exportProfile(context, saveSession,
                  askWhereToExport(*context.windowState, context.window, QMenu::tr("Save Session"),
                                   "profile.etscope", QMenu::tr("Session (*.etscope)"), NewContent::Session),
                  QMenu::tr("Saved the session as %1"));
}

void exportHtmlAs(const CommandContext& context) {
    exportProfile(context, exportHtml,
                  askWhereToExport(*context.windowState, context.window, QMenu::tr("Export HTML Page"),
                                   "profile.html", QMenu::tr("Web page (*.html)")),
                  QMenu::tr("Wrote the page to %1"));
}

void exportTraceAs(const CommandContext& context) {
    exportProfile(context, exportTrace,
                  askWhereToExport(*context.windowState, context.window, QMenu::tr("Export Trace"),
                                   "trace.json", QMenu::tr("Chrome trace (*.json)")),
                  QMenu::tr("Wrote %1, which Perfetto opens"));
}

void saveChartInView(const CommandContext& context) {
    if (Chart* chart = context.pages->currentPage()->chart()) {
        saveChartAs(*chart, context.window);
    } else {
        emit context.windowState->announced(QMenu::tr("This page shows no chart to save."));
    }
}

}  // namespace

void addExportCommands(QMenu& menu, const CommandContext& context) {
    const auto add = [&](const Command& command, void (*run)(const CommandContext&)) {
        addProfileCommand(menu, *context.windowState, command, [context, run] { run(context); });
    };
    add({"saveSession", QMenu::tr("&Save Session…"), QKeySequence::Save}, saveSessionAs);
    add({"exportCsv", QMenu::tr("&Export CSV…"), QMenu::tr("Ctrl+E"), "export"}, exportTableInView);
    add({"exportAll", QMenu::tr("Export All Re&ports…"), QMenu::tr("Ctrl+Shift+E")}, exportAllReports);
    add({"exportHtml", QMenu::tr("Export HTML Pa&ge…")}, exportHtmlAs);
    add({"exportTrace", QMenu::tr("Export &Trace…")}, exportTraceAs);
    add({"saveChart", QMenu::tr("Save C&hart…")}, saveChartInView);
}

}  // namespace etscope
