#include "model/reports/sql/report_tables.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace etscope {
namespace {

struct CellBinder {
    Statement& insert;
    int index;
    const TimeScale& scale;

    void operator()(std::monostate /*unknown*/) const { insert.bindAt(index, std::nullopt); }
    void operator()(FractionalTicks ticks) const { insert.bindAt(index, scale.inDisplayUnit(ticks)); }
    void operator()(const auto& value) const { insert.bindAt(index, value); }
};

void storeReportIn(auto& database, std::string_view schema, std::string_view report, const Table& table) {
    const std::string name = fmt::format("{}.{}", schema, sqlIdentifier(sqlNameOf(report)));
    std::vector<std::string> columns;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        columns.push_back(
            fmt::format("{} {}", sqlIdentifier(table.header(i)), sqlTypeOf(table.columns[i].kind)));
    }
    database.prepare(fmt::format("CREATE TABLE {}({})", name, fmt::join(columns, ", "))).run();
    Statement insert = database.prepare(
        fmt::format("INSERT INTO {} VALUES({})", name, fmt::join(std::string(columns.size(), '?'), ", ")));
    for (const Row& row : table.rows) {
        insert.bind();
        int index = 0;
        for (const Cell& cell : row.cells) {
            std::visit(CellBinder{insert, ++index, table.scale}, cell);
        }
        insert.next();
    }
}

}  // namespace

std::string_view sqlTypeOf(ColumnKind kind) {
    switch (kind) {
        case ColumnKind::Text:
            return "TEXT";
        case ColumnKind::Integer:
        case ColumnKind::ByteCount:
        case ColumnKind::LargeCount:
            return "INTEGER";
        case ColumnKind::Boolean:
            return "BOOLEAN";
        default:
            return "REAL";
    }
}

std::string sqlNameOf(std::string_view report) {
    std::string name(report);
    std::ranges::replace(name, '-', '_');
    return name;
}

void storeReport(Database& database, std::string_view report, const Table& table) {
    storeReportIn(database, "main", report, table);
}

void storeReport(const ScratchSchema& scratch, std::string_view report, const Table& table) {
    storeReportIn(scratch, ScratchSchema::kName, report, table);
}

}  // namespace etscope
