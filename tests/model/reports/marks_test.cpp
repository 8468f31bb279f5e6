#include <algorithm>

#include "model/display/details/details.h"
#include "model/reports/derived/flame_tree.h"
#include "model/reports/listings.h"
#include "model/reports/operator_source.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

using Columns = std::vector<std::string>;

/// The columns of times with a mark of this kind, in the first row whose `key` is `name`.
Columns markedTimes(const Table& table, const char* key, const std::string& name, Mark::Kind kind) {
    const auto row = std::ranges::find_if(
        table.rows, [&](const Row& other) { return table.cell(other, key) == Cell(name); });
    REQUIRE(row != table.rows.end());
    Columns names;
    for (const Mark& mark : row->marks) {
        if (mark.kind == kind && table.columns[mark.column].kind == ColumnKind::Time) {
            names.push_back(table.columns[mark.column].name);
        }
    }
    std::ranges::sort(names);
    return names;
}

TEST_CASE("Every time that rests on Core ML's estimate is marked", "[marks]") {
    const auto profile = openFixtures({"coreml_compute_units"});
    const auto estimated = [&](const char* report, const char* key, const std::string& name) {
        return markedTimes(runReport(report, *profile, {}, Progress()), key, name, Mark::Kind::Estimated);
    };
    CHECK(estimated("operators", "op", "conv") == Columns{"p50", "per_run"});
    CHECK(estimated("op-types", "op", "conv") == Columns{"p50", "per_run"});
    CHECK(estimated("modules", "module", "body.0") == Columns{"p50", "self", "total"});
    CHECK(estimated("module-classes", "class", "torch.nn.modules.conv.Conv2d") ==
          Columns{"p50", "self", "total"});
    // A container has no time of its own, and the whole run was measured.
    CHECK(estimated("modules", "module", "body") == Columns{"p50", "total"});
    CHECK(estimated("modules", "module", "").empty());
    CHECK(estimated("module-classes", "class", "common.Tiny").empty());

    const Table flame = flameTree(*profile, {.method = "forward"}, Progress()).listing.table();
    CHECK(markedTimes(flame, "module", "body", Mark::Kind::Estimated) == Columns{"p50", "per_run"});
}

TEST_CASE("The details pane marks Core ML's estimates too", "[marks]") {
    const auto profile = openFixtures({"coreml_compute_units"});
    const Filter filter{.method = "forward"};
    const Details method = describe(*profile, filter, {}, Progress());
    CHECK(method.figures.at(0).value == "1.10 ms");
    const auto costliest =
        std::ranges::find(method.groups, "Costliest operators, by mean time", &FactGroup::title);
    REQUIRE(costliest != method.groups.end());
    CHECK(costliest->facts.at(0).name == "≈350 µs");

    Subject two{.method = "forward"};
    for (const Row& row : runReport("operators", *profile, {.top = 2}, Progress()).rows) {
        two.operators.push_back(row.subject.op.value_or(OperatorId()));
    }
    std::ranges::sort(two.operators);
    CHECK(describe(*profile, filter, two, Progress()).figures.at(0).value == "≈600 µs");
}

TEST_CASE("Every time of a class whose modules were inferred is marked", "[marks]") {
    const Table classes = runReport("module-classes", *openFixtures({"convnet_xnnpack"}), {}, Progress());
    CHECK(markedTimes(classes, "class", "torch.nn.modules.conv.Conv2d", Mark::Kind::Inferred) ==
          Columns{"p50", "self", "total"});
}

TEST_CASE("An operator's marks are the same with and without its row", "[marks]") {
    const auto profile = openFixtures({GENERATE("coreml_compute_units", "steps_int8", "products")});
    const Listing listing = operatorListing(*profile, {}, Progress());
    const auto& source = dynamic_cast<const OperatorSource&>(*listing.source);
    REQUIRE_FALSE(listing.markKinds().empty());
    for (std::size_t item = 0; item < source.size(); ++item) {
        CHECK(std::ranges::equal(
            source.marks(item), source.row(item).marks,
            [](const Mark& a, const Mark& b) { return a.column == b.column && a.kind == b.kind; }));
    }
}

}  // namespace
}  // namespace etscope::test
