#include "model/reports/sql/sql_query.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>
#include <sqlite3.h>

#include "model/base/text/escape.h"
#include "model/queries/time/workload.h"
#include "model/reports/report.h"
#include "model/reports/sql/joined_views.h"
#include "model/reports/sql/raw_events.h"
#include "model/reports/sql/read_only.h"
#include "model/reports/sql/report_tables.h"

namespace etscope {
namespace {

std::set<std::string> wordsOf(std::string_view sql) {
    std::set<std::string> words;
    std::string word;
    for (const char c : lowerCase(sql) + ' ') {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
            word += c;
        } else {
            words.insert(std::exchange(word, {}));
        }
    }
    return words;
}

Cell resultCell(const Statement& row, int column) {
    switch (sqlite3_column_type(row.handle(), column)) {
        case SQLITE_INTEGER:
            return row.get<std::int64_t>(column);
        case SQLITE_FLOAT:
            return row.get<double>(column);
        case SQLITE_TEXT:
            return validUtf8(row.get<std::string>(column));
        case SQLITE_BLOB:
            return fmt::format("(blob of {} bytes)", row.get<Bytes>(column).size());
        default:
            return {};
    }
}

/// SQLite types values, not columns. So the type of the column that was selected counts only if it has none.
ColumnKind kindOfResult(const Table& table, std::size_t column, const char* declared) {
    const auto isNull = [&](const Row& row) { return row.cells[column] == Cell(); };
    for (const ColumnKind kind : {ColumnKind::Text, ColumnKind::Real}) {
        if (declared != nullptr && declared == sqlTypeOf(kind) && std::ranges::all_of(table.rows, isNull)) {
            return kind;
        }
    }
    ColumnKind kind = ColumnKind::Integer;
    for (const Row& row : table.rows) {
        if (std::holds_alternative<std::string>(row.cells[column])) {
            return ColumnKind::Text;
        }
        kind = std::holds_alternative<double>(row.cells[column]) ? ColumnKind::Real : kind;
    }
    return kind;
}

SqlResult readResult(Statement statement, std::size_t maxRows) {
    constexpr std::size_t kMostBytes = std::size_t{1} << 30;
    SqlResult result;
    Table& table = result.table;
    const int columns = sqlite3_column_count(statement.handle());
    for (std::size_t bytes = 0; statement.next();) {
        result.cut = table.rows.size() == maxRows || bytes > kMostBytes;
        if (result.cut) {
            break;
        }
        std::vector<Cell>& values = table.rows.emplace_back().cells;
        values.reserve(columns);
        bytes += sizeof(Row);
        for (int column = 0; column < columns; ++column) {
            const auto* text = std::get_if<std::string>(&values.emplace_back(resultCell(statement, column)));
            bytes += sizeof(Cell) + (text != nullptr ? text->size() : 0);
        }
    }
    for (int column = 0; column < columns; ++column) {
        const std::string name = validUtf8(sqlite3_column_name(statement.handle(), column));
        const ColumnKind kind =
            kindOfResult(table, column, sqlite3_column_decltype(statement.handle(), column));
        table.columns.push_back({name, kind, name});
    }
    return result;
}

std::string withListOfTables(std::string message) {
    if (message.starts_with("no such table")) {
        message += "; the tables are ";
        for (const SqlTable& table : sqlTables()) {
            message += table.name + ", ";
        }
        message += "and etscope's internal ones, which sqlite_schema lists";
    }
    return message;
}

}  // namespace

SqlResult runSql(const Profile& profile, std::string_view sql, const Filter& filter, std::size_t maxRows,
                 const Progress& progress) {
    Filter everyRow = filter;
    everyRow.top.reset();
    const std::set<std::string> words = wordsOf(sql);
    ScratchSchema scratch(profile.database());
    for (const Report& report : allReports()) {
        if (words.contains(sqlNameOf(report.name))) {
            storeReport(scratch, report.name, runReport(report.name, profile, everyRow, progress));
        }
    }
    const auto names = [&](std::string_view table) { return words.contains(std::string(table)); };
    if (names(kOperatorTimesTable) || names(kHandlesView)) {
        storeReport(scratch, kOperatorTimesTable, operatorTimes(profile, filter, progress));
    }
    for (const ViewDefinition& view : joinedViews()) {
        if (names(view.name)) {
            scratch.addView(view.name, selectOf(view, profile.timeScale()));
        }
    }
    const RawEvents events({profile, chosenBlocks(profile, filter)});
    const ReadOnlyScope scope(profile.database(), progress);
    try {
        return readResult(scope.prepare(sql), maxRows);
    } catch (const Error& error) {
        progress.stopIfCancelled();
        throw Error(withListOfTables(error.what()));
    }
}

std::vector<SqlTable> sqlTables() {
    std::vector<SqlTable> tables;
    for (const Report& report : allReports()) {
        tables.push_back({sqlNameOf(report.name), std::string(report.summary)});
    }
    for (const ViewDefinition& view : joinedViews()) {
        tables.push_back({std::string(view.name), std::string(view.row)});
    }
    tables.push_back({kRawEventsTable, "an event as it was logged; events nest, so do not sum them"});
    return tables;
}

}  // namespace etscope
