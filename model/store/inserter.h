#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "model/base/text/escape.h"
#include "model/store/database.h"

namespace etscope {

/// Adds whole rows to a table, with their text made valid. A table that gets no row costs nothing.
class Inserter {
public:
    Inserter(const Database& database, const char* table) : database_(database), table_(table) {}

    template <typename... Values>
    void add(const Values&... values) {
        if (!statement_) {
            std::string sql = "INSERT INTO " + std::string(table_) + " VALUES(?";
            for (std::size_t column = 1; column < sizeof...(values); ++column) {
                sql += ", ?";
            }
            statement_ = database_.prepare(sql + ")");
        }
        statement_->run(valid(values)...);
    }

private:
    template <typename Value>
    static auto valid(const Value& value) {
        if constexpr (std::is_convertible_v<const Value&, std::string_view>) {
            return validUtf8(value);
        } else {
            return value;
        }
    }

    const Database& database_;
    const char* table_;
    std::optional<Statement> statement_;
};

}  // namespace etscope
