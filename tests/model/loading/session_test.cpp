#include <random>

#include "model/exports/exports.h"
#include "model/loading/session/open_session.h"
#include "model/reports/report.h"
#include "tests/fuzz/targets/session_editing.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

void checkSameReports(const Profile& a, const Profile& b) {
    for (const Report& report : allReports()) {
        INFO(report.name);
        CHECK((reportRows(a, report.name) == reportRows(b, report.name)));
    }
}

/// The one line that the command line gives for a file with this content.
std::string refusalOfSession(std::string_view content) {
    const ScratchFolder folder;
    writeFile(folder / "bad.etscope", content);
    const CliRun run = cli({"report", "methods", folder / "bad.etscope"});
    CHECK(run.status == 2);
    CHECK(run.err.find('\n') == run.err.size() - 1);
    CHECK_THAT(run.err, holds("bad.etscope: "));
    return run.err;
}

TEST_CASE("A session gives every report that its files gave", "[session]") {
    const auto original = openFixtures({GENERATE(
        "convnet_xnnpack", "tensors_int8", "external_weights", "control_flow", "preserved_op_left_on_cpu",
        "dumps/synthetic_qnn.etdp", "dumps/convnet_portable_console.log")});
    const ScratchFolder folder;
    saveSession(*original, {}, folder / "saved", Progress());
    const std::string saved = readFile(folder / "saved");
    const auto reopened = openPaths({folder / "saved"});
    checkSameReports(*original, *reopened);
    CHECK(reopened->timeScale() == original->timeScale());
    reopened->setTimeScale({.tick = TimeUnit::Seconds});
    CHECK(readFile(folder / "saved") == saved);
}

// Never regenerate this fixture after a release: add a migration.
TEST_CASE("A session of format version 1 opens whole", "[session]") {
    const auto profile = openFixtures({"sessions/version_1.etscope"});
    const CsvRows runs = reportRows(*profile, "runs");
    const CsvRows truth = parseCsvRows(readFile(fixture("twin_methods/expected/blocks.csv")));
    REQUIRE(runs.size() == truth.size());
    for (std::size_t block = 0; block < runs.size(); ++block) {
        CHECK(runs[block].number("total_us") == Approx(truth[block].number("ticks") / 1000));
    }
    CHECK(runs.where({{"method", "small"}, {"match", "assigned"}}).column("block") ==
          std::vector<std::string>{"2", "4", "5"});
    CHECK(reportRows(*profile, "modules", {.method = "small"}).total("self_us") ==
          Approx(reportRows(*profile, "methods", {.method = "small"}).only().number("mean_us")));
    CHECK(reportRows(*profile, "size").total("bytes") ==
          static_cast<double>(std::filesystem::file_size(fixture("twin_methods/model.pte"))));
    profile->assign(Assignment::parse("large=3"));
    CHECK(reportRows(*profile, "methods", {.method = "large"}).only()["runs"] == "1");
    for (const Report& report : allReports()) {
        CHECK_NOTHROW(runReport(report.name, *profile, {}, Progress()));
    }
}

/// The rows of an earlier release, with today's words for each message that has been reworded since.
CsvRows inTodaysWords(CsvRows rows) {
    for (const auto& message : parseCsvRows(readFile(fixture("sessions/reworded.csv")))) {
        for (auto& row : rows) {
            for (auto& [column, text] : row.fields) {
                text = text == message["then"] ? message["now"] : text;
            }
        }
    }
    return rows;
}

// The release that wrote these sessions also wrote the CSV files. Later ones may add columns at the end.
TEST_CASE("A session of each format gives the reports and tables that it gave then", "[session]") {
    const std::string name = GENERATE("sessions/version_1", "sessions/version_1_tensors",
                                      "sessions/version_2", "sessions/version_3");
    const ScratchFolder folder;
    std::string session = fixture(name + ".etscope");
    if (GENERATE(false, true)) {
        REQUIRE(cli({"export", session, "--session", folder / "saved again"}).status == 0);
        session = folder / "saved again";
    }
    REQUIRE(cli({"export", session, "--csv", folder.path()}).status == 0);
    for (const std::string table : {"et_node", "et_edge"}) {
        const std::string query = "SELECT * FROM " + table + " ORDER BY 1, 2, 3";
        writeFile(folder / (table + ".csv"), cli({"sql", query, session, "--format", "csv"}).out);
    }
    for (const auto& file : std::filesystem::directory_iterator(fixture(name))) {
        INFO(file.path());
        const std::string then = readFile(file);
        const std::string now = readFile(folder.path() / file.path().filename());
        CHECK(now.starts_with(then.substr(0, then.find_first_of("\r\n"))));
        const CsvRows expected = inTodaysWords(parseCsvRows(then));
        CsvRows rows = parseCsvRows(now);
        REQUIRE(rows.size() == expected.size());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            std::erase_if(rows[row].fields,
                          [&](const auto& field) { return !expected[row].fields.contains(field.first); });
            CHECK(rows[row].fields == expected[row].fields);
        }
    }
}

TEST_CASE("The typed graph gives the nodes and edges that version 1 stored as text", "[session]") {
    for (const std::string table : {"et_node", "et_edge"}) {
        const std::string query = "SELECT * FROM " + table + " ORDER BY 1, 2, 3";
        CHECK(cli({"sql", query, fixture("tensors_int8"), "--format", "csv"}).out ==
              readFile(fixture("sessions/version_1_tensors/" + table + ".csv")));
    }
}

TEST_CASE("An older session is migrated step by step", "[session]") {
    const std::string old = resealed(editedSession(savedSession("twin_methods"), "DROP TABLE et_allocation"));
    SessionFormat later = currentSessionFormat();
    later.migrations.emplace_back("CREATE TABLE et_allocation(block INTEGER, allocator TEXT, bytes INTEGER)");
    later.migrations.emplace_back("INSERT INTO et_allocation VALUES(2, 'temp', 64)");
    CHECK(reportRows(*openSession({asBytes(old)}, Progress(), later), "allocations").only()["bytes"] == "64");
    CHECK_THAT(refusalOfSession(old), holds("lacks the table et_allocation"));
}

TEST_CASE("A session names no folder of its inputs", "[session]") {
    const ScratchFolder folder;
    const TestPath inputs = folder / "secret project";
    std::filesystem::create_directories(inputs / "more");
    for (const char* name : {"a.etdp", "more/copy.etdp"}) {
        writeFile(inputs / name, readFile(fixture("twin_methods/etdump.etdp")));
    }
    REQUIRE(cli({"export", inputs, inputs / "more", "--session", folder / "saved", "--html", folder / "page"})
                .status == 0);
    for (const char* name : {"saved", "page"}) {
        const std::string content = readFile(folder / name);
        CHECK(content.find("skipped copy.etdp") != content.npos);
        CHECK(content.find("secret") == content.npos);
    }
}

TEST_CASE("What is not a sound session is refused in one line", "[session]") {
    const std::string saved = savedSession("twin_methods");
    CHECK_THAT(refusalOfSession(editedSession(saved, "PRAGMA user_version = 999")), holds("update etscope"));
    CHECK_THAT(refusalOfSession(editedSession(saved, "PRAGMA application_id = 0")),
               holds("not an etscope session"));
    CHECK_THAT(refusalOfSession(saved.substr(0, 50)), holds("truncated"));
    CHECK_THAT(refusalOfSession(saved.substr(0, saved.size() - 1)), holds("truncated"));
    CHECK_THAT(refusalOfSession(editedSession(saved, "UPDATE et_block SET total = total + 1")),
               holds("changed after it was saved"));
    constexpr const char* kEndlessView =
        "DROP TABLE et_backend; CREATE VIEW et_backend(backend, caveat) AS"
        " WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i, i FROM n";
    for (const char* sql :
         {kEndlessView, "CREATE TRIGGER wipe AFTER UPDATE ON et_block BEGIN DELETE FROM et_site; END",
          "DROP TABLE et_backend; CREATE TABLE et_backend(backend TEXT, caveat TEXT AS (hex(backend)))",
          "DROP TABLE et_session; CREATE VIEW et_session AS SELECT 1 AS checksum",
          "ALTER TABLE et_block RENAME label TO title", "CREATE TABLE et_extra(a TEXT)",
          "UPDATE et_method SET name = x'ff'"}) {
        INFO(sql);
        CHECK_THAT(refusalOfSession(editedSession(saved, sql)), holds("not as etscope writes it"));
    }
    CHECK_THAT(refusalOfSession(resealed(editedSession(saved, "UPDATE et_block SET total = -5"))),
               holds("impossible times"));
    CHECK_THAT(refusalOfSession(resealed(editedSession(saved, "DELETE FROM et_block_events"))),
               holds("damaged"));
}

TEST_CASE("Damage that only one report would meet is refused on opening too", "[session]") {
    const auto refusalAfter = [](const std::string& session, const std::string& sql) {
        return refusalOfSession(resealed(editedSession(session, sql)));
    };
    const std::string tensors = savedSession("tensors_fp32");
    CHECK_THAT(refusalAfter(tensors, "UPDATE et_lifetime SET bytes = -1"), holds("et_lifetime"));
    CHECK_THAT(refusalAfter(tensors, "UPDATE et_lifetime SET role = 'nope'"), holds("role"));
    CHECK_THAT(refusalAfter(tensors, "UPDATE et_tensor SET sizes = '-1'"), holds("et_tensor"));

    const std::string twins = savedSession("twin_methods");
    CHECK_THAT(refusalAfter(twins,
                            "UPDATE et_plan SET site_ids = substr(site_ids, 5) WHERE method_id ="
                            " (SELECT method_id FROM et_method WHERE name = 'small')"),
               holds("et_plan"));
    CHECK_THAT(refusalAfter(twins, "UPDATE et_block SET assigned_method_id = method_id, method_id = 99"),
               holds("et_block"));
}

TEST_CASE("A user's own additions do not spoil a session", "[session]") {
    const std::string annotated = editedSession(savedSession("twin_methods"),
                                                "CREATE VIEW mine AS SELECT * FROM runs; CREATE INDEX "
                                                "by_label ON et_block(label); DROP TABLE methods; VACUUM");
    checkSameReports(*openSession({asBytes(annotated)}, Progress()), *openFixtures({"twin_methods"}));
}

TEST_CASE("A forged value in any column is shown or refused", "[session][mutation]") {
    const FuzzTarget target = forgedSessionTarget();
    std::mt19937 random(7);
    int refused = 0;
    constexpr int kTurns = 40;
    for (int turn = 0; turn < kTurns; ++turn) {
        std::vector<std::uint8_t> script(7);
        std::ranges::generate(script, [&] { return static_cast<std::uint8_t>(random()); });
        try {
            target.run(script);
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 0);
    CHECK(refused < kTurns);
}

}  // namespace
}  // namespace etscope::test
