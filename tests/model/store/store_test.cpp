#include <sqlite3.h>

#include "model/reports/report.h"
#include "model/reports/sql/sql_query.h"
#include "model/store/catalog_tables.h"
#include "model/store/session_format.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

template <typename Key, typename Item>
bool haveSameItems(const IdVector<Key, Item>& a, const IdVector<Key, Item>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

TEST_CASE("The tables hold the whole catalog when loading ends", "[store]") {
    const auto profile =
        openFixtures({GENERATE("convnet_xnnpack", "twin_methods", "delegate_map", "tensors_int8",
                               "mixed_xnnpack", "dumps/synthetic_qnn.etdp")});
    const Catalog& index = profile->catalog();
    const Catalog stored = readCatalog(profile->database());
    REQUIRE_FALSE(stored.sites.empty());
    CHECK(haveSameItems(stored.files, index.files));
    CHECK(haveSameItems(stored.methods, index.methods));
    CHECK(haveSameItems(stored.modules, index.modules));
    CHECK(haveSameItems(stored.operators, index.operators));
    CHECK(haveSameItems(stored.sites, index.sites));
    CHECK((stored.instructions == index.instructions));
    CHECK((stored.sequences == index.sequences));
    CHECK((stored.caveats == index.caveats));
    CHECK_FALSE(profile->database().query("PRAGMA foreign_key_check").next());
}

TEST_CASE("Reports and queries leave the store as it was", "[store]") {
    const std::unique_ptr<const Profile> profile = openFixtures({"tensors_int8"});
    const std::uint32_t before = checksumOf(profile->database());
    const int changes = sqlite3_total_changes(profile->database().handle());
    for (const Report& report : allReports()) {
        runReport(report.name, *profile, {}, Progress());
    }
    CHECK(sqlite3_total_changes(profile->database().handle()) == changes);
    runSql(*profile, "SELECT * FROM handles, methods", {}, 10, Progress());
    CHECK(checksumOf(profile->database()) == before);
    CHECK_FALSE(profile->database().query("SELECT 1 FROM sqlite_temp_schema").next());
    CHECK_THROWS_AS(profile->database().query("DELETE FROM et_site"), std::logic_error);
}

}  // namespace
}  // namespace etscope::test
