// The story that docs/tour.md tells of the sample. `./dev sample` makes both builds.
#include "model/queries/compare/comparison.h"
#include "model/reports/compare/change_summary.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {

TEST_CASE("The shipped sample has advice on attention, and its mended build resolves it", "[advice]") {
    const auto sample = openPaths({sourcePath("resources/sample")});
    const auto mended = openPaths({sourcePath("resources/sample-mended")});
    CHECK(diagnosticCodes(*sample).empty());
    CHECK(diagnosticCodes(*mended).empty());

    const Comparison comparison = compareProfiles(*sample, {}, *mended, {}, Progress());
    REQUIRE(comparison.methods.size() == 2);
    for (const MethodPair& pair : comparison.methods) {
        REQUIRE(pair.complete());
        const CsvRow first = reportRows(*sample, "advice", {.method = pair.base.workload->label}).at(0);
        CHECK(first["cause"] == "attention");
        CHECK_THAT(first["remedy"], holds("\n\ndef attention("));
        CHECK(adviceChanges(*sample, *mended, pair, Progress()).resolved == std::vector{first["title"]});
        CHECK(pair.change().value_or(0) < -0.2);
    }
}

}  // namespace etscope::test
