#include "model/queries/time/workload.h"
#include "model/reports/derived/flame_tree.h"
#include "model/reports/derived/merged_operators.h"
#include "model/reports/derived/run_excess.h"
#include "model/reports/listings.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope {
namespace {

void checkSameRows(const Table& listed, const Table& reported) {
    REQUIRE(listed.rows.size() == reported.rows.size());
    CHECK(listed.scale == reported.scale);
    for (std::size_t row = 0; row < listed.rows.size(); ++row) {
        CHECK((listed.rows[row].cells == reported.rows[row].cells));
        CHECK(listed.rows[row].depth == reported.rows[row].depth);
    }
}

TEST_CASE("A listing has its report's rows, whatever was asked for before", "[listing]") {
    const auto profile = test::openPaths({test::sampleFolder()});
    const std::vector<Filter> filters{{.method = "decode"},
                                      {.method = "decode", .text = "attention"},
                                      {.method = "decode", .text = "CPU mul", .top = 4},
                                      {.method = "decode", .skip = 2, .text = "attention"},
                                      {.method = "prefill", .backend = ""},
                                      {.method = "prefill", .foldRepeats = true},
                                      {}};
    for (const Filter& filter : filters) {
        for (const TimeUnit unit : {TimeUnit::Microseconds, TimeUnit::Milliseconds}) {
            profile->setTimeScale({.unit = unit});
            const auto report = [&](const char* name) {
                return runReport(name, *profile, filter, Progress());
            };
            REQUIRE_FALSE(report("operators").rows.empty());
            checkSameRows(operatorListing(*profile, filter, Progress()).table(), report("operators"));
            checkSameRows(moduleListing(*profile, filter, Progress()).table(), report("modules"));
            checkSameRows(fallbackListing(*profile, filter, Progress()).table(), report("fallbacks"));
        }
    }
}

TEST_CASE(
    "A listing's single cells, texts and subjects are those of its rows, also after the profile is gone",
    "[listing]") {
    auto profile = test::openPaths({test::sampleFolder()});
    const Filter filter{.method = "decode", .foldRepeats = GENERATE(false, true)};
    const BlockId run = groupRuns(*profile, filter).at(0).runs.at(1);
    const std::vector listings{
        foldedOperators(*profile, filter, Progress()),   moduleListing(*profile, filter, Progress()),
        fallbacksByCause(*profile, filter, Progress()),  runExcess(*profile, filter, run, Progress()),
        flameTree(*profile, filter, Progress()).listing, fallbackListing(*profile, filter, Progress())};
    profile.reset();
    for (const Listing& listing : listings) {
        REQUIRE_FALSE(listing.rows.empty());
        for (std::size_t position = 0; position < listing.rows.size(); ++position) {
            std::vector<Cell> single(listing.head().columns.size());
            for (std::size_t column = 0; column < single.size(); ++column) {
                single[column] = listing.cell(position, column);
            }
            const Row row = listing.row(position);
            CHECK((single == row.cells));
            CHECK((listing.subject(position) == row.subject));
            CHECK(listing.op(position) == row.subject.op);
            RowTexts direct(listing.head());
            RowTexts ofCells(listing.head());
            listing.source->texts(listing.rows[position].item, direct);
            ofCells.setCells(row.cells);
            for (std::size_t column = 0; column < single.size(); ++column) {
                CHECK(direct[column] == ofCells[column]);
            }
        }
    }
}

}  // namespace
}  // namespace etscope
