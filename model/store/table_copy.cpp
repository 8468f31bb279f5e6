#include "model/store/table_copy.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "model/base/text/escape.h"
#include "model/store/schema.h"
#include "model/store/session_format.h"

namespace etscope {
namespace {

struct StoredColumn {
    std::string name;
    std::string type;

    bool operator==(const StoredColumn&) const = default;
};

[[noreturn]] void refuseTable(std::string_view name) {
    throw FormatError(
        fmt::format("its table {} is not as etscope writes it", shortened(validUtf8(name), 60)));
}

int valueTypeOf(const StoredColumn& column) {
    return column.type == "INTEGER" ? SQLITE_INTEGER
           : column.type == "REAL"  ? SQLITE_FLOAT
           : column.type == "TEXT"  ? SQLITE_TEXT
           : column.type == "BLOB"  ? SQLITE_BLOB
                                    : SQLITE_NULL;
}

std::vector<StoredColumn> storedColumns(const Database& database, const std::string& table) {
    std::vector<StoredColumn> columns;
    for (Statement row = database.query(fmt::format("PRAGMA table_xinfo({})", sqlIdentifier(table)));
         row.next();) {
        columns.push_back({row.get<std::string>(1), row.get<std::string>(2)});
        const bool computed = row.get<std::optional<std::string>>(4) || row.get<int>(6) != 0;
        if (computed || valueTypeOf(columns.back()) == SQLITE_NULL) {
            refuseTable(table);
        }
    }
    return columns;
}

/// Returns the least that the value takes in a file.
std::uint64_t copyValue(const Statement& row, int column, Statement& insert) {
    sqlite3_value* value = sqlite3_column_value(row.handle(), column);
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_TEXT) {
        insert.bindAt(column + 1, asText(row.get<Bytes>(column)));
    } else if (sqlite3_bind_value(insert.handle(), column + 1, value) != SQLITE_OK) {
        throw std::bad_alloc();
    }
    return 1 + (type == SQLITE_TEXT || type == SQLITE_BLOB ? row.get<Bytes>(column).size() : 0);
}

void copyRows(const Database& from, Database& to, const std::string& table, std::uint64_t& bytesLeft,
              const Progress& progress) {
    const std::vector<StoredColumn> columns = storedColumns(to, table);
    if (columns != storedColumns(from, table)) {
        refuseTable(table);
    }
    Statement insert = to.prepare(fmt::format("INSERT INTO {} VALUES({})", sqlIdentifier(table),
                                              fmt::join(std::string(columns.size(), '?'), ", ")));
    for (Statement row = from.query(fmt::format("SELECT * FROM {} NOT INDEXED", sqlIdentifier(table)));
         row.next();) {
        progress.stopIfCancelled();
        insert.bind();
        for (int column = 0; column < std::ssize(columns); ++column) {
            const int type = sqlite3_column_type(row.handle(), column);
            const std::uint64_t bytes = copyValue(row, column, insert);
            if (bytes > bytesLeft || (type != SQLITE_NULL && type != valueTypeOf(columns[column]))) {
                refuseTable(table);
            }
            bytesLeft -= bytes;
        }
        insert.next();
    }
}

}  // namespace

void requirePlainTables(const Database& database) {
    // SQLite goes by `sql`, whatever `type` claims. An index is never used here, so it may stay.
    for (Statement row = database.query("SELECT type, tbl_name, sql GLOB 'CREATE TABLE *' FROM sqlite_master"
                                        " WHERE type IS NOT 'index' AND (name LIKE 'et!_%' ESCAPE '!' OR "
                                        "tbl_name LIKE 'et!_%' ESCAPE '!')");
         row.next();) {
        const auto name = row.get<std::string>(1);
        // The store's own views are never run either: the copy gets new ones.
        if (row.get<std::string>(0) == "view" &&
            std::ranges::count(storeViews(), name, &ViewDefinition::name) > 0) {
            continue;
        }
        if (row.get<std::string>(0) != "table" || !row.get<bool>(2)) {
            refuseTable(name);
        }
        storedColumns(database, name);
    }
}

Database tablesLike(const Database& from) {
    Database like;
    for (const std::string& table : storeTablesOf(from)) {
        std::vector<std::string> columns;
        for (const StoredColumn& column : storedColumns(from, table)) {
            columns.push_back(sqlIdentifier(column.name) + ' ' + column.type);
        }
        like.prepare(fmt::format("CREATE TABLE {}({})", sqlIdentifier(table), fmt::join(columns, ", ")))
            .run();
    }
    return like;
}

void copyStoreTables(const Database& from, Database& to, std::uint64_t mostBytes, const Progress& progress) {
    const std::vector<std::string> tables = storeTablesOf(to);
    const std::vector<std::string> present = storeTablesOf(from);
    for (const std::string& table : present) {
        if (std::ranges::count(tables, table) == 0) {
            refuseTable(table);
        }
    }
    to.execute("BEGIN");
    for (const std::string& table : tables) {
        if (std::ranges::count(present, table) == 0) {
            throw FormatError(fmt::format("it lacks the table {}", table));
        }
        copyRows(from, to, table, mostBytes, progress);
    }
    to.execute("COMMIT");
}

}  // namespace etscope
