// Declares a stored field once. A list of columns gives a struct its members, and lets the store create the
// table, insert and select its rows, and describe it in the manual:
//
//     #define ETSCOPE_PART(COLUMN) COLUMN(std::int64_t, bytes, "bytes", "Its size.")
//     struct Part {
//         ETSCOPE_COLUMNS(ETSCOPE_PART)
//         static constexpr TableInfo kTable{.name = "et_part", .row = "a part of the file"};
//     };
//
// A column names its type, its member, its name in SQL, its meaning, and perhaps an initial value. A member
// whose type has columns of its own stands for those.
#pragma once

#include <string_view>
#include <type_traits>

namespace etscope {

struct ColumnInfo {
    std::string_view name;
    std::string_view meaning;
};

struct TableInfo {
    std::string_view name;
    /// What one row is.
    std::string_view row;
    /// For rows that are kept in an IdVector: a first column, which holds their position.
    std::string_view numberedBy;
    /// The columns of the primary key.
    std::string_view key;
    std::string_view constraint;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define ETSCOPE_DECLARE_COLUMN(Type, member, name, meaning, ...) Type member{__VA_ARGS__};
#define ETSCOPE_VISIT_COLUMN(Type, member, name, meaning, ...) \
    visitColumn(row.member, {name, meaning}, visit);
// NOLINTEND(bugprone-macro-parentheses)

#define ETSCOPE_COLUMNS(LIST)                           \
    LIST(ETSCOPE_DECLARE_COLUMN)                        \
    static constexpr bool kHasColumns = true;           \
    static void forEachColumn(auto& row, auto& visit) { \
        LIST(ETSCOPE_VISIT_COLUMN)                      \
    }

template <typename Row>
concept HasColumns = std::remove_const_t<Row>::kHasColumns;

/// Calls `visit(value, column)` for a member, or for each of the columns that it stands for.
template <typename Value, typename Visit>
void visitColumn(Value& value, const ColumnInfo& column, Visit& visit) {
    if constexpr (HasColumns<Value>) {
        Value::forEachColumn(value, visit);
    } else {
        visit(value, column);
    }
}

}  // namespace etscope
