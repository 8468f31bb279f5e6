#include "model/exports/exports.h"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "model/exports/chrome_trace.h"
#include "model/exports/files/staged_files.h"
#include "model/exports/html/html_report.h"
#include "model/exports/npy_export.h"
#include "model/exports/session/write_session.h"
#include "model/exports/text/table_writer.h"
#include "model/reports/report.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

using FileFormat = void (*)(const Profile&, const Filter&, const Progress&, std::ostream&);

void stageReports(const Profile& profile, const Filter& filter, const std::filesystem::path& folder,
                  const Progress& progress, StagedFiles& files) {
    double done = 0;
    for (const Report& report : allReports()) {
        progress.report("Writing reports", done++ / static_cast<double>(allReports().size()));
        files.add(folder / fmt::format("{}.csv", report.name)).write([&](std::ostream& out) {
            writeTable(runReport(report.name, profile, filter, progress), TableFormat::Csv, out);
        });
    }
}

}  // namespace

void exportFiles(const Profile& profile, const Filter& filter, const ExportTargets& targets,
                 const Progress& progress) {
    // Places first, so that one that cannot be written fails before any long work.
    StagedFiles files(profile.catalog());
    for (const auto& folder : {targets.csvFolder, targets.npyFolder}) {
        if (folder) {
            files.needFolder(*folder);
        }
    }
    std::vector<std::pair<const StagedFile*, FileFormat>> singleFiles;
    for (const auto& [file, format] :
         {std::pair(targets.sessionFile, &writeSession), std::pair(targets.traceFile, &writeTrace),
          std::pair(targets.htmlFile, &writeHtml)}) {
        if (file) {
            singleFiles.emplace_back(
                &files.add(*file, format == &writeSession ? NewContent::Session : NewContent::Other), format);
        }
    }

    if (targets.npyFolder) {
        stageNpyFiles(profile, filter, targets.onlyTensor, *targets.npyFolder, progress, files);
    }
    if (targets.csvFolder) {
        stageReports(profile, filter, *targets.csvFolder, progress, files);
    }
    for (const auto& [file, format] : singleFiles) {
        file->write([&, write = format](std::ostream& out) { write(profile, filter, progress, out); });
    }
    progress.stopIfCancelled();
    files.commit();
}

void exportCsv(const Profile& profile, const Filter& filter, const std::filesystem::path& folder,
               const Progress& progress) {
    exportFiles(profile, filter, {.csvFolder = folder}, progress);
}

void exportHtml(const Profile& profile, const Filter& filter, const std::filesystem::path& file,
                const Progress& progress) {
    exportFiles(profile, filter, {.htmlFile = file}, progress);
}

void exportTrace(const Profile& profile, const Filter& filter, const std::filesystem::path& file,
                 const Progress& progress) {
    exportFiles(profile, filter, {.traceFile = file}, progress);
}

void saveSession(const Profile& profile, const Filter& filter, const std::filesystem::path& file,
                 const Progress& progress) {
    if (!isSessionFile(file)) {
        return exportFiles(profile, filter, {.sessionFile = file}, progress);
    }
    StagedFile staged(file, NewContent::Session);
    staged.write([&](std::ostream& out) { writeSession(profile, filter, progress, out); });
    progress.stopIfCancelled();
    staged.commit();
}

}  // namespace etscope
