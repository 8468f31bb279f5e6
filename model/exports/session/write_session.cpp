#include "model/exports/session/write_session.h"

#include <limits>

#include <fmt/format.h>
#include <sqlite3.h>

#include "model/base/version.h"
#include "model/exports/files/private_folders.h"
#include "model/queries/weights/weight_copies.h"
#include "model/reports/report.h"
#include "model/reports/sql/joined_views.h"
#include "model/reports/sql/report_tables.h"
#include "model/store/catalog_tables.h"
#include "model/store/profile.h"
#include "model/store/schema.h"
#include "model/store/session_format.h"
#include "model/store/table_copy.h"
#include "model/store/tables/diagnostic_row.h"

namespace etscope {
namespace {

Database shareableCopy(const Profile& profile, const Progress& progress) {
    Database copy;
    // Most tables are small and take a page each. What is removed must not linger in the pages.
    copy.execute(fmt::format("PRAGMA page_size = 1024; PRAGMA secure_delete = ON; PRAGMA application_id = {};"
                             " PRAGMA user_version = {}",
                             kSessionApplicationId, currentSessionFormat().version())
                     .c_str());
    createSchema(copy);
    copyStoreTables(profile.database(), copy, std::numeric_limits<std::uint64_t>::max(), progress);
    copy.execute("UPDATE et_file SET path = ''; DELETE FROM et_diagnostic");
    Inserter<DiagnosticRow> diagnostics(copy);
    for (const Diagnostic& diagnostic : profile.catalog().diagnostics) {
        diagnostics.add(DiagnosticRow::of(withoutFolders(diagnostic, profile.catalog())));
    }
    // A session has no weights to read.
    for (const auto& [weight, equal] : compareWholeWeights(profile, progress)) {
        copy.prepare("UPDATE et_weight SET equal = ? WHERE weight_id = ?").run(equal, weight);
    }
    return copy;
}

void describeSession(Database& database, const Filter& filter) {
    const SessionRow session{std::string(version()), checksumOf(database), filter.method, filter.skip,
                             filter.runs ? std::optional(filter.runs->text()) : std::nullopt};
    database.execute(defineTable<SessionRow>().createSql().c_str());
    Inserter<SessionRow>(database).add(session);
}

void writeDatabase(const Database& database, std::ostream& out) {
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
        sqlite3_serialize(database.handle(), "main", &size, 0), sqlite3_free);
    if (!bytes) {
        throw std::bad_alloc();
    }
    out << asText({bytes.get(), static_cast<std::size_t>(size)});
}

}  // namespace

void writeSession(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out) {
    const Filter runs = filter.runsOnly();
    Database copy = shareableCopy(profile, progress);
    describeSession(copy, runs);

    // Reports come from the copy, so they hold nothing that it left out.
    Catalog catalog = readCatalog(copy);
    Profile saved(std::move(copy), std::move(catalog));
    saved.setWording(profile.wording());
    double done = 0;
    for (const Report& report : allReports()) {
        progress.report("Saving the session", done++ / static_cast<double>(allReports().size()));
        storeReport(saved.writableDatabase(), report.name, runReport(report.name, saved, runs, progress));
    }
    storeReport(saved.writableDatabase(), kOperatorTimesTable, operatorTimes(saved, runs, progress));
    for (const ViewDefinition& view : joinedViews()) {
        saved.writableDatabase().execute(
            fmt::format("CREATE VIEW {} AS {}", view.name, selectOf(view, saved.timeScale())).c_str());
    }
    writeDatabase(saved.database(), out);
}

}  // namespace etscope
