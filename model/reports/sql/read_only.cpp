#include "model/reports/sql/read_only.h"

#include <algorithm>
#include <cstring>

#include <sqlite3.h>

namespace etscope {
namespace {

constexpr const char* kOnlyReading = "queries can only read; write one SELECT";

bool isOneOf(const char* name, std::initializer_list<const char*> names) {
    return name != nullptr &&
           std::ranges::any_of(names, [&](const char* other) { return sqlite3_stricmp(name, other) == 0; });
}

bool onlyReads(int action, const char* first, const char* second) {
    switch (action) {
        case SQLITE_SELECT:
        case SQLITE_READ:
        case SQLITE_RECURSIVE:
            return true;
        case SQLITE_FUNCTION:
            return !isOneOf(second, {"load_extension", "fts3_tokenizer"});
        case SQLITE_PRAGMA:
            return isOneOf(first, {"table_info", "table_xinfo", "table_list", "foreign_key_list"});
        case SQLITE_UPDATE:
            // Some releases ask this when a virtual table declares its columns. SQLite itself refuses to do
            // it.
            return isOneOf(first, {"sqlite_master"});
        default:
            return false;
    }
}

int authorize(void* /*unused*/, int action, const char* first, const char* second, const char* /*schema*/,
              const char* /*view*/) {
    return onlyReads(action, first, second) ? SQLITE_OK : SQLITE_DENY;
}

}  // namespace

ReadOnlyScope::ReadOnlyScope(const Database& database, const Progress& progress)
    : database_(database), progress_(progress) {
    constexpr int kStepsBetweenLooks = 200;
    sqlite3_set_authorizer(database_.handle(), authorize, nullptr);
    sqlite3_progress_handler(
        database_.handle(), kStepsBetweenLooks,
        [](void* scope) {
            return static_cast<int>(static_cast<ReadOnlyScope*>(scope)->progress_.cancelled());
        },
        this);
}

ReadOnlyScope::~ReadOnlyScope() {
    sqlite3_progress_handler(database_.handle(), 0, nullptr, nullptr);
    sqlite3_set_authorizer(database_.handle(), nullptr, nullptr);
}

Statement ReadOnlyScope::prepare(std::string_view sql) const {
    const auto first = [&](std::string_view text) {
        try {
            return Statement(database_.handle(), text);
        } catch (const Error&) {
            if (sqlite3_errcode(database_.handle()) == SQLITE_AUTH) {
                throw Error(kOnlyReading);
            }
            throw;
        }
    };
    Statement statement = first(sql);
    if (statement.handle() == nullptr) {
        throw Error("the query is empty; try SELECT * FROM methods");
    }
    // VACUUM never asks the authorizer.
    if (sqlite3_stmt_readonly(statement.handle()) == 0 || sqlite3_column_count(statement.handle()) == 0) {
        throw Error(kOnlyReading);
    }
    if (first(sql.substr(std::strlen(sqlite3_sql(statement.handle())))).handle() != nullptr) {
        throw Error("there are several statements; run one at a time");
    }
    return statement;
}

}  // namespace etscope
