#include "model/writers/csv_export.h"

#include <list>

#include <fmt/format.h>

#include "model/reports/report.h"
#include "model/writers/staged_file.h"
#include "model/writers/table_writer.h"

namespace etscope {

void exportCsv(const Profile& profile, const Filter& filter, const std::filesystem::path& folder,
               const Progress& progress) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("{}: the folder cannot be made ({}); choose another", folder.string(),
                                error.message()));
    }
    std::list<StagedFile> files;
    for (const Report& report : allReports()) {
        progress.report("Writing reports",
                        static_cast<double>(files.size()) / static_cast<double>(allReports().size()));
        const Table table = runReport(report.name, profile, filter);
        files.emplace_back(folder / fmt::format("{}.csv", report.name)).write([&](std::ostream& out) {
            writeTable(table, TableFormat::Csv, out);
        });
    }
    progress.stopIfCancelled();
    for (StagedFile& file : files) {
        file.commit();
    }
}

}  // namespace etscope
