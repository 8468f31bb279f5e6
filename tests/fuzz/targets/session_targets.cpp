// Damage to a session's bytes seldom gets past its checksum, so a second target forges values and the
// checksum.
#include <array>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "model/display/timeline/timeline.h"
#include "model/exports/chrome_trace.h"
#include "model/exports/html/html_report.h"
#include "model/loading/session/open_session.h"
#include "model/reports/compare/comparison_table.h"
#include "model/reports/derived/inspector_table.h"
#include "model/reports/report.h"
#include "model/reports/sql/sql_query.h"
#include "model/store/schema.h"
#include "tests/fuzz/targets/session_editing.h"
#include "tests/fuzz/targets/targets.h"

namespace etscope::test {
namespace {

void showEverything(const Profile& profile) {
    for (const Report& report : allReports()) {
        runReport(report.name, profile, {}, Progress());
    }
    const Timeline timeline(profile, Progress());
    inspectorTable(profile, Progress());
    runSql(profile, "SELECT * FROM raw_events", {}, 100, Progress());
    std::ostringstream out;
    writeHtml(profile, {}, Progress(), out);
    writeTrace(profile, {}, Progress(), out);
    const Comparison comparison = compareProfiles(profile, {}, profile, {}, Progress());
    comparisonTable(comparison, CompareLevel::ModuleTree, {}, 0, Progress());
    comparisonTable(comparison, CompareLevel::Operators, {}, 0, Progress());
}

void runSession(Bytes input) {
    const std::unique_ptr<Profile> profile = openSession({input}, Progress());
    try {
        showEverything(*profile);
        profile->clearAssignments();
    } catch (const FormatError& error) {
        throw std::logic_error(std::string("damage was found only after opening: ") + error.what());
    }
}

struct StoreColumn {
    std::string table;
    std::string name;
    std::string type;
};

std::vector<StoreColumn> allStoreColumns() {
    Database database;
    createSchema(database);
    std::vector<StoreColumn> columns;
    for (Statement row = database.query("SELECT t.name, c.name, c.type FROM sqlite_master t,"
                                        " pragma_table_info(t.name) c WHERE t.type = 'table'");
         row.next();) {
        StoreColumn& column = columns.emplace_back();
        row.read(column.table, column.name, column.type);
    }
    return columns;
}

/// `{0}` is the column.
std::string_view forgedValue(const StoreColumn& column, std::size_t choice) {
    static constexpr std::array kNumbers{"NULL",
                                         "0",
                                         "1",
                                         "-1",
                                         "{0} + 1",
                                         "{0} - 1",
                                         "2147483647",
                                         "-2147483648",
                                         "9223372036854775807",
                                         "-9223372036854775808",
                                         "1e308"};
    static constexpr std::array kTexts{
        "NULL",       "''",        "'..'",          "'-1 9999999999'", "'run'",      "'kernel'",
        "'overhead'", "'counter'", "'delegate_op'", "'delegate_call'", "'constant'", "'cycles'"};
    static constexpr std::array kBlobs{"x''", "zeroblob(length({0}))", "substr({0}, 5)",
                                       "CAST({0} || {0} AS BLOB)",
                                       "CAST(printf('%.*c', 2 * length({0}), char(15)) AS BLOB)"};
    return column.type == "TEXT"   ? kTexts[choice % kTexts.size()]
           : column.type == "BLOB" ? kBlobs[choice % kBlobs.size()]
                                   : kNumbers[choice % kNumbers.size()];
}

/// The first byte chooses a session. Each three after it choose a column, a value, and which rows get it.
void runForgedSession(Bytes script) {
    static const std::array sessions{savedSession("preserved_ops"), savedSession("tensors_fp32"),
                                     savedSession("delegate_map")};
    static const std::vector<StoreColumn> columns = allStoreColumns();
    std::string sql;
    for (std::size_t at = 1; at + 3 <= std::min<std::size_t>(script.size(), 16); at += 3) {
        const StoreColumn& column = columns[script[at] % columns.size()];
        const std::string name = '"' + column.name + '"';
        sql += fmt::format(
            "UPDATE OR IGNORE {0} SET {1} = {2} WHERE {3} > 127 OR {1} IS"
            " (SELECT {1} FROM {0} LIMIT 1 OFFSET {3} % 8);",
            column.table, name, fmt::format(fmt::runtime(forgedValue(column, script[at + 1])), name),
            script[at + 2]);
    }
    runSession(
        asBytes(resealed(editedSession(sessions[script.empty() ? 0 : script[0] % sessions.size()], sql))));
}

}  // namespace

FuzzTarget sessionTarget() {
    return {"session", runSession, [] { return std::vector{savedSession("preserved_ops")}; }};
}

FuzzTarget forgedSessionTarget() {
    // They set the first column, et_time_scale.tick, to NULL, which it is.
    return {"forged-session", runForgedSession, [] {
                return std::vector{std::string(10, '\0'), '\1' + std::string(9, '\0'),
                                   '\2' + std::string(9, '\0')};
            }};
}

}  // namespace etscope::test
