#include <thread>

#include "model/queries/time/workload.h"
#include "model/reports/report.h"
#include "model/reports/sql/report_tables.h"
#include "model/reports/sql/sql_query.h"
#include "model/store/session_format.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

Table sqlRows(const Profile& profile, std::string_view sql, const Filter& filter = {}) {
    return runSql(profile, sql, filter, SIZE_MAX, Progress()).table;
}

double sqlNumber(const Profile& profile, std::string_view sql, const Filter& filter = {}) {
    return numberIn(sqlRows(profile, sql, filter).rows.at(0).cells.at(0)).value();
}

TEST_CASE("Each query in the manual finds something in the sample", "[sql]") {
    const auto profile = openPaths({sampleFolder()});
    const std::string manual = readFile(sourcePath("docs/sessions-and-sql.md"));
    constexpr std::string_view kFence = "```sql\n";
    int queries = 0;
    for (std::size_t at = manual.find(kFence); at != manual.npos; at = manual.find(kFence, at), ++queries) {
        at += kFence.size();
        const std::string sql = manual.substr(at, manual.find("```", at) - at);
        INFO(sql);
        CHECK_FALSE(sqlRows(*profile, sql).rows.empty());
    }
    CHECK(queries >= 5);
}

TEST_CASE("Every report is a table that follows the filter and the unit", "[sql]") {
    const auto profile = openFixtures({"convnet_xnnpack"});
    for (const Report& report : allReports()) {
        CHECK(sqlRows(*profile, "SELECT * FROM " + sqlNameOf(report.name)).rows.size() ==
              runReport(report.name, *profile, {}, Progress()).rows.size());
    }
    CHECK(sqlNumber(*profile, "select RUNS from \"Methods\"; -- all", {.skip = 3}) == 17);
    CHECK(sqlNumber(*profile, "SELECT count(*) FROM operators", {.text = "cumsum", .top = 0}) == 1);
    profile->setTimeScale({.unit = TimeUnit::Microseconds});
    CHECK(sqlNumber(*profile, "SELECT p50_us FROM methods") == Approx(1181.0155));
    CHECK(sqlNumber(*profile, "SELECT max(duration_us) FROM raw_events") == Approx(4040.592));
}

TEST_CASE("A report that a query does not name is not computed", "[sql]") {
    const auto profile = openFixtures({"twin_methods"});
    profile->cache<WorkloadCache>().clear();
    sqlRows(*profile, "SELECT * FROM runs JOIN raw_events USING (block)");
    CHECK(profile->cache<WorkloadCache>().empty());
    sqlRows(*profile, "SELECT * FROM modules");
    CHECK_FALSE(profile->cache<WorkloadCache>().empty());
}

TEST_CASE("Raw events agree with the reports", "[sql]") {
    const auto profile = openFixtures({"convnet_xnnpack"});
    CHECK(sqlNumber(*profile, "SELECT count(*) FROM raw_events", {.skip = 2}) ==
          reportRows(*profile, "events", {.skip = 2}).total("count"));
    CHECK(sqlNumber(*profile,
                    "SELECT count(*) FROM runs JOIN raw_events e USING (block)"
                    " WHERE role = 'run' AND duration_ms = total_ms") == 20);
    CHECK(sqlNumber(*profile, "SELECT count(*) FROM raw_events WHERE block = 4294967297") == 0);
    CHECK(sqlNumber(*profile, "SELECT count(*) FROM raw_events WHERE block = '0' OR block = 0.0") == 2);
    CHECK(sqlNumber(*profile, "SELECT count(start_ms) FROM raw_events WHERE role = 'delegate_op'") == 0);
    CHECK(sqlNumber(*profile, "SELECT count(*) FROM pragma_table_info('raw_events'), json_each('[1]')") ==
          13);
}

TEST_CASE("A query can change nothing", "[sql]") {
    const ScratchFolder folder;
    const std::string file = (folder / "made.db").string();
    const auto profile = openFixtures({"twin_methods"});
    const std::uint32_t before = checksumOf(profile->database());
    for (const std::string& sql : std::vector<std::string>{
             "DROP TABLE methods", "DELETE FROM et_block RETURNING block", "DELETE FROM raw_events",
             "WITH x AS (SELECT 1) UPDATE et_method SET name = ''", "CREATE TEMP TABLE t(a)",
             "UPDATE sqlite_master SET sql = ''", "ATTACH '" + file + "' AS other",
             "VACUUM INTO '" + file + "'", "DETACH reports", "PRAGMA user_version = 3",
             "SELECT 1; PRAGMA query_only = 1", "BEGIN", "ANALYZE", "SELECT 1; SELECT 2",
             "SELECT fts3_tokenizer('simple')", " -- nothing"}) {
        INFO(sql);
        CHECK_THROWS_AS(sqlRows(*profile, sql), Error);
    }
    CHECK(checksumOf(profile->database()) == before);
    CHECK_FALSE(std::filesystem::exists(file));
    CHECK_NOTHROW(profile->assign(Assignment::parse("small=2")));
    CHECK_THAT(cli({"sql", "SELECT * FROM nothing_here", fixture("twin_methods")}).err, holds("op_types"));
}

TEST_CASE("An endless query is cut short or cancelled, and the next one works", "[sql][threads]") {
    const auto profile = openFixtures({"twin_methods"});
    const std::string counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";
    const SqlResult first = runSql(*profile, counting + "SELECT i FROM n", {}, 10, Progress());
    CHECK(first.cut);
    CHECK(first.table.rows.size() == 10);

    Progress progress;
    std::thread user([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        progress.cancel();
    });
    CHECK_THROWS_AS(runSql(*profile, counting + "SELECT count(*) FROM n, raw_events, runs", {}, 10, progress),
                    Cancelled);
    user.join();
    CHECK(sqlNumber(*profile, "SELECT count(*) FROM runs") == 17);
}

}  // namespace
}  // namespace etscope::test
