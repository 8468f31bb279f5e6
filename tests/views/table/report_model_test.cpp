#include "views/table/report_model.h"

#include <QAbstractItemModelTester>
#include <QFont>

#include "model/reports/report.h"
#include "model/store/profile.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "views/table/column_widths.h"

namespace etscope::test {
namespace {

Table layerTree() {
    const auto row = [](const char* path, std::optional<double> share, int depth) {
        return Row{.cells = cells(path, share), .depth = depth};
    };
    return {.columns = {{"module", ColumnKind::Text}, {"share", ColumnKind::Share}},
            .rows = {row("", 0.8, 0), row("layers", 0.6, 1), row("layers.10", 0.1, 2),
                     row("layers.9", std::nullopt, 2), row("layers.2", 0.5, 2), row("head", 0.2, 1)}};
}

using Order = std::vector<std::size_t>;

}  // namespace

TEST_CASE("Every report keeps the rules of an item model, however it is sorted", "[table]") {
    const auto profile = loadProfile({.paths = {fixture("convnet_xnnpack")}}, {});
    ReportModel model;
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    for (const Report& report : allReports()) {
        const Table table = runReport(report.name, *profile, {.top = 12}, Progress());
        model.setTable(table, profile->sharedCatalog());
        model.sort(1, Qt::AscendingOrder);
        model.sort(model.columnCount() - 1, Qt::DescendingOrder);
        CHECK(model.shownOrder().size() == table.rows.size());
    }
}

TEST_CASE("Sorting a tree orders siblings, with unknown cells last either way", "[table]") {
    ReportModel model;
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    model.setTable(layerTree());
    const QPersistentModelIndex tenth = model.indexOfRow(2);

    model.sort(1, Qt::DescendingOrder);
    CHECK(model.shownOrder() == Order{0, 1, 4, 2, 3, 5});
    CHECK(tenth.row() == 1);
    model.sort(1, Qt::AscendingOrder);
    CHECK(model.shownOrder() == Order{0, 5, 1, 2, 4, 3});
    model.sort(0, Qt::AscendingOrder);
    CHECK(model.shownOrder() == Order{0, 5, 1, 4, 3, 2});
    model.sort(-1, Qt::AscendingOrder);
    CHECK(model.shownOrder() == Order{0, 1, 2, 3, 4, 5});
}

TEST_CASE("A cell shows its marks, and its tooltip gives their reason as text", "[table]") {
    Table table = layerTree();
    table.rows[5].marks.push_back({1, Mark::Kind::AtLeast, "<b>shared</b>"});
    ReportModel model;
    model.setTable(table);
    const QModelIndex head = model.indexOfRow(5, 1);
    CHECK(head.data().toString().toStdString() == "≥20.0%");
    CHECK_THAT(head.data(Qt::ToolTipRole).toString().toStdString(), holds("&lt;b&gt;shared"));
    CHECK(head.data(ReportModel::BarRole).toDouble() == Approx(0.25));
}

TEST_CASE("A cell with two marks shows one sign, and italics for what is inferred", "[table]") {
    Table table = layerTree();
    table.rows[4].marks = {{1, Mark::Kind::Inferred, "lined up"}, {1, Mark::Kind::AtLeast, "shared"}};
    table.rows[5].marks = {{1, Mark::Kind::Inferred, "lined up"}};
    ReportModel model;
    model.setTable(table);
    const QModelIndex both = model.indexOfRow(4, 1);
    CHECK(both.data().toString().toStdString() == "≥50.0%");
    CHECK(both.data(Qt::FontRole).value<QFont>().italic());
    CHECK_THAT(both.data(Qt::ToolTipRole).toString().toStdString(), holds("lined up") && holds("shared"));
    CHECK(model.indexOfRow(5, 1).data().toString().toStdString() == "~20.0%");
    CHECK_FALSE(model.indexOfRow(2, 1).data(Qt::FontRole).isValid());
}

TEST_CASE("Columns are left out before a name wraps", "[table]") {
    const std::vector<ColumnNeed> needs{{200, true}, {60}, {150, true}, {900, true, true}, {70, false, true}};
    const auto fit = [&](int available) {
        return fitColumns(needs, available, {.keptWhole = 300, .shortest = 100});
    };
    CHECK(fit(2000) == std::vector{200, 60, 150, 900, 70});
    CHECK(fit(800) == std::vector{200, 60, 150, 320, 70});
    CHECK(fit(720) == std::vector{200, 60, 150, 310, 0});
    CHECK(fit(700) == std::vector{200, 60, 150, 0, 70});
    CHECK(fit(410) == std::vector{200, 60, 150, 0, 0});
    CHECK(fit(380) == std::vector{170, 60, 150, 0, 0});
    CHECK(fit(150) == std::vector{100, 60, 100, 0, 0});
    CHECK(fitColumns(std::vector<ColumnNeed>{{900, true}}, 200, {}) == std::vector{200});
    CHECK(fitColumns(std::vector<ColumnNeed>{{.width = 900, .canWrap = true, .indent = 70}}, 100,
                     {.shortest = 100}) == std::vector{170});
}

}  // namespace etscope::test
