#include "model/store/database.h"

#include <new>
#include <stdexcept>

#include <fmt/format.h>
#include <sqlite3.h>

#include "model/base/error.h"
#include "model/base/text/escape.h"

namespace etscope {
namespace {

void throwUnlessOk(int status, sqlite3* connection) {
    if (status == SQLITE_NOMEM) {
        throw std::bad_alloc();
    }
    if (status != SQLITE_OK) {
        throw Error(sqlite3_errmsg(connection));
    }
}

void throwUnlessOk(int status, sqlite3_stmt* statement) {
    if (status != SQLITE_OK) {
        throwUnlessOk(status, sqlite3_db_handle(statement));
    }
}

}  // namespace

// NOLINTBEGIN(readability-make-member-function-const): they change what is behind the handle.
Statement::Statement(sqlite3* connection, std::string_view sql) : statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    throwUnlessOk(
        sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &statement, nullptr),
        connection);
    statement_.reset(statement);
}

bool Statement::next() {
    const int status = sqlite3_step(handle());
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        throwUnlessOk(status, handle());
    }
    return status == SQLITE_ROW;
}

void Statement::reset() {
    sqlite3_reset(handle());
}

void Statement::bindAt(int index, std::nullopt_t) {
    throwUnlessOk(sqlite3_bind_null(handle(), index), handle());
}

void Statement::bindAt(int index, double value) {
    throwUnlessOk(sqlite3_bind_double(handle(), index, value), handle());
}

void Statement::bindInteger(int index, std::int64_t value) {
    throwUnlessOk(sqlite3_bind_int64(handle(), index, value), handle());
}

// SQLite takes a null pointer for NULL, so empty values get one that is not.
void Statement::bindAt(int index, std::string_view value) {
    const auto bindText = [&](std::string_view text, sqlite3_destructor_type lifetime) {
        throwUnlessOk(sqlite3_bind_text64(handle(), index, text.empty() ? "" : text.data(), text.size(),
                                          lifetime, SQLITE_UTF8),
                      handle());
    };
    if (isValidUtf8(value)) {
        bindText(value, borrows_ ? SQLITE_STATIC : SQLITE_TRANSIENT);
    } else {
        bindText(validUtf8(value), SQLITE_TRANSIENT);
    }
}

void Statement::bindAt(int index, Bytes value) {
    throwUnlessOk(sqlite3_bind_blob64(handle(), index, value.empty() ? "" : asText(value).data(),
                                      value.size(), borrows_ ? SQLITE_STATIC : SQLITE_TRANSIENT),
                  handle());
}

bool Statement::isNull(int column) const {
    return sqlite3_column_type(handle(), column) == SQLITE_NULL;
}

std::int64_t Statement::integerAt(int column) const {
    return sqlite3_column_int64(handle(), column);
}

std::string_view Statement::textAt(int column) const {
    const unsigned char* text = sqlite3_column_text(handle(), column);
    return asText({text, static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))});
}

void Statement::readAt(int column, double& value) const {
    value = sqlite3_column_double(handle(), column);
}

void Statement::readAt(int column, Bytes& value) const {
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(handle(), column));
    value = {data, static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))};
}

void Statement::refuseValue(int column) const {
    throw FormatError(
        fmt::format("its column {} holds an unknown value", sqlite3_column_name(handle(), column)));
}

Database::Database() : connection_(nullptr, sqlite3_close_v2) {
    // Counting its memory makes SQLite take a lock for each allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(
        ":memory:", &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    throwUnlessOk(status, connection);
}

void Database::execute(const char* sql) {
    throwUnlessOk(sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr), handle());
}

Statement Database::prepare(std::string_view sql) {
    return {handle(), sql};
}

Statement Database::prepareReading(std::string_view sql) const {
    Statement statement(handle(), sql);
    if (sqlite3_stmt_readonly(statement.handle()) == 0) {
        throw std::logic_error(fmt::format("a query would write: {}", sql));
    }
    return statement;
}

// NOLINTEND(readability-make-member-function-const)

std::string sqlIdentifier(std::string_view name) {
    std::string quoted = "\"";
    for (const char c : name) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

}  // namespace etscope
