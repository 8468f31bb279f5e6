// SQLite's C API with ownership, typed binding and exceptions. Failures throw Error.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/base/bytes.h"
#include "model/base/columns.h"
#include "model/base/enum_names.h"
#include "model/base/id.h"
#include "model/base/ticks.h"

struct sqlite3;
struct sqlite3_stmt;

namespace etscope {

/// Binds and reads integers, doubles, text, Bytes, ids, Ticks, named enums, and optionals of them as NULL.
/// Text that is bound is made valid UTF-8.
class Statement {
public:
    Statement(sqlite3* connection, std::string_view sql);

    /// Starts over with these parameters, which are copied.
    template <typename... Values>
    Statement& bind(const Values&... values) {
        reset();
        [[maybe_unused]] int index = 0;
        (bindAt(++index, values), ...);
        return *this;
    }
    /// Runs a statement that returns no rows. A struct with columns gives one parameter for each.
    template <typename... Values>
    void run(const Values&... values) {
        runWith([&]([[maybe_unused]] const auto& bindNext) { (bindNext(values), ...); });
    }
    /// The same for parameters that `give` passes, one after another, to the function that it gets.
    void runWith(const auto& give) {
        reset();
        // They outlive the step, so SQLite need not copy them.
        borrows_ = true;
        int index = 0;
        auto bindColumn = [&](const auto& value, const ColumnInfo& /*column*/) { bindAt(++index, value); };
        give([&](const auto& value) { visitColumn(value, {}, bindColumn); });
        borrows_ = false;
        next();
    }
    /// Moves to the next row; false after the last.
    bool next();

    /// Reads the row's columns, from the first, into `values` or their columns. Bytes stay valid until
    /// next().
    template <typename... Values>
    void read(Values&... values) const {
        int column = 0;
        auto readNext = [&](auto& value, const ColumnInfo& /*column*/) { readAt(column++, value); };
        (visitColumn(values, {}, readNext), ...);
    }
    template <typename Value>
    Value get(int column) const {
        Value value{};
        readAt(column, value);
        return value;
    }

    // Parameters count from 1.
    void bindAt(int index, std::nullopt_t);
    void bindAt(int index, double value);
    void bindAt(int index, std::string_view value);
    void bindAt(int index, Bytes value);
    void bindAt(int index, std::integral auto value) { bindInteger(index, static_cast<std::int64_t>(value)); }
    void bindAt(int index, Ticks value) { bindInteger(index, value.count); }
    void bindAt(int index, NamedEnum auto value) { bindAt(index, nameOf(value)); }
    template <typename Tag>
    void bindAt(int index, Id<Tag> id) {
        bindInteger(index, id.value());
    }
    template <typename Value>
    void bindAt(int index, const std::optional<Value>& value) {
        value ? bindAt(index, *value) : bindAt(index, std::nullopt);
    }

    sqlite3_stmt* handle() const { return statement_.get(); }

private:
    void reset();
    void bindInteger(int index, std::int64_t value);
    bool isNull(int column) const;
    std::int64_t integerAt(int column) const;
    std::string_view textAt(int column) const;
    [[noreturn]] void refuseValue(int column) const;

    void readAt(int column, double& value) const;
    void readAt(int column, Bytes& value) const;
    void readAt(int column, std::string& value) const { value = textAt(column); }
    void readAt(int column, Ticks& value) const { value = {integerAt(column)}; }
    template <std::integral Integer>
    void readAt(int column, Integer& value) const {
        value = static_cast<Integer>(integerAt(column));
    }
    template <typename Tag>
    void readAt(int column, Id<Tag>& id) const {
        id = Id<Tag>(integerAt(column));
    }
    template <NamedEnum Enum>
    void readAt(int column, Enum& value) const {
        const std::optional<Enum> named = enumNamed<Enum>(textAt(column));
        if (!named) {
            refuseValue(column);
        }
        value = *named;
    }
    template <typename Value>
    void readAt(int column, std::optional<Value>& value) const {
        value = isNull(column) ? std::nullopt : std::optional<Value>(get<Value>(column));
    }

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
    bool borrows_ = false;
};

/// A private database in memory. One thread at a time may use it.
class Database {
public:
    Database();

    /// Runs statements that take no parameters.
    void execute(const char* sql);
    /// For a statement that writes.
    Statement prepare(std::string_view sql);
    /// `for (Statement row = database.query("SELECT …", id); row.next();)`. It must only read.
    template <typename... Values>
    Statement query(std::string_view sql, const Values&... values) const {
        Statement statement = prepareReading(sql);
        statement.bind(values...);
        return statement;
    }

    sqlite3* handle() const { return connection_.get(); }

private:
    Statement prepareReading(std::string_view sql) const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// A table's or column's name, safe within a statement.
std::string sqlIdentifier(std::string_view name);

}  // namespace etscope
