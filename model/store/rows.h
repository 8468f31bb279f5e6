// Tables, from the lists of columns that model/base/columns.h explains.
#pragma once

#include <string>
#include <vector>

#include "model/store/database.h"
#include "model/store/ids.h"

namespace etscope {

struct ColumnDefinition {
    ColumnInfo info;
    std::string_view type;
    bool nullable = false;
    /// The table that its ids are of.
    std::string_view references;
    /// The names of an enum.
    std::vector<std::string_view> choices;
};

struct TableDefinition {
    TableInfo info;
    /// With the one that numbers the rows, if there is one.
    std::vector<ColumnDefinition> columns;

    std::string createSql() const;
    std::string insertSql(std::size_t rows = 1) const;
    std::string selectSql(std::string_view clauses) const;
};

template <typename Value>
ColumnDefinition defineColumn(const Value& value, const ColumnInfo& info) {
    if constexpr (std::is_same_v<Value, std::string>) {
        return {info, "TEXT"};
    } else if constexpr (NamedEnum<Value>) {
        const auto names = namesOf(value);
        return {.info = info, .type = "TEXT", .choices = {names.begin(), names.end()}};
    } else if constexpr (requires { tableOf(value); }) {
        return {.info = info, .type = "INTEGER", .references = tableOf(value)};
    } else {
        return {info, std::is_same_v<Value, Bytes>    ? "BLOB"
                      : std::is_same_v<Value, double> ? "REAL"
                                                      : "INTEGER"};
    }
}

template <typename Value>
ColumnDefinition defineColumn(const std::optional<Value>& /*value*/, const ColumnInfo& info) {
    ColumnDefinition column = defineColumn(Value(), info);
    column.nullable = true;
    return column;
}

template <HasColumns Row>
TableDefinition defineTable() {
    TableDefinition table{Row::kTable};
    if (!table.info.numberedBy.empty()) {
        table.columns.push_back({{table.info.numberedBy, "Its number, from 0."}, "INTEGER"});
    }
    auto add = [&](const auto& value, const ColumnInfo& info) {
        table.columns.push_back(defineColumn(value, info));
    };
    const Row example{};
    Row::forEachColumn(example, add);
    return table;
}

/// Adds rows to their table. A table that gets no row costs nothing.
template <HasColumns Row>
class Inserter {
public:
    explicit Inserter(Database& database) : database_(database) {}

    void add(const Row& row) {
        static_assert(Row::kTable.numberedBy.empty());
        if (!statement_) {
            statement_ = database_.prepare(defineTable<Row>().insertSql());
        }
        statement_->run(row);
    }

private:
    Database& database_;
    std::optional<Statement> statement_;
};

/// Adds a vector or an IdVector of rows. Many rows in each statement take half the time.
template <typename Rows>
void insertAll(Database& database, const Rows& rows) {
    using Row = std::remove_cvref_t<decltype(*rows.begin())>;
    constexpr std::size_t kRowsPerStatement = 12;
    // Preparing the long statement pays only for a long table.
    constexpr std::size_t kFewRows = 100;
    std::size_t done = 0;
    for (const std::size_t batch : {kRowsPerStatement, std::size_t{1}}) {
        if (rows.size() - done < (batch == 1 ? 1 : kFewRows)) {
            continue;
        }
        Statement insert = database.prepare(defineTable<Row>().insertSql(batch));
        while (rows.size() - done >= batch) {
            insert.runWith([&](const auto& bindNext) {
                for (const std::size_t end = done + batch; done < end; ++done) {
                    if (!Row::kTable.numberedBy.empty()) {
                        // Left to number a row, SQLite appends it without a search.
                        bindNext(done == 0 ? std::optional(done) : std::nullopt);
                    }
                    bindNext(rows.begin()[done]);
                }
            });
        }
    }
}

/// A query of all columns, for Statement::read(). `clauses` follows the table's name: `WHERE block = ?`.
template <HasColumns Row>
Statement selectFrom(const Database& database, std::string_view clauses = {}, const auto&... values) {
    return database.query(defineTable<Row>().selectSql(clauses), values...);
}

/// The rows of such a query. Not for a table with blobs, which last only until the next row.
template <HasColumns Row>
std::vector<Row> selectRows(const Database& database, std::string_view clauses = {}, const auto&... values) {
    static_assert(Row::kTable.numberedBy.empty());
    std::vector<Row> rows;
    for (Statement query = selectFrom<Row>(database, clauses, values...); query.next();) {
        query.read(rows.emplace_back());
    }
    return rows;
}

}  // namespace etscope
