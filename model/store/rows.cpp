#include "model/store/rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace etscope {
namespace {

std::string columnNames(const std::vector<ColumnDefinition>& columns) {
    std::string names;
    for (const ColumnDefinition& column : columns) {
        names.append(names.empty() ? "" : ", ").append(column.info.name);
    }
    return names;
}

}  // namespace

std::string TableDefinition::createSql() const {
    const std::string_view key = info.numberedBy.empty() ? info.key : info.numberedBy;
    std::vector<std::string> parts;
    for (const ColumnDefinition& column : columns) {
        const bool refers =
            !column.references.empty() && !(column.references == info.name && column.info.name == key);
        parts.push_back(fmt::format("{} {}{}{}{}", column.info.name, column.type,
                                    column.nullable ? "" : " NOT NULL", refers ? " REFERENCES " : "",
                                    refers ? column.references : ""));
    }
    if (!key.empty()) {
        parts.push_back(fmt::format("PRIMARY KEY({})", key));
    }
    if (!info.constraint.empty()) {
        parts.emplace_back(info.constraint);
    }
    const bool hasWideKey = key.find(',') != std::string_view::npos;
    return fmt::format("CREATE TABLE {}({}){}", info.name, fmt::join(parts, ", "),
                       hasWideKey ? " WITHOUT ROWID" : "");
}

std::string TableDefinition::insertSql(std::size_t rows) const {
    const std::string row = fmt::format("({})", fmt::join(std::string(columns.size(), '?'), ","));
    // A failure ends the loading, so SQLite need not be ready to undo half a statement.
    return fmt::format("INSERT OR FAIL INTO {}({}) VALUES{}", info.name, columnNames(columns),
                       fmt::join(std::vector(rows, row), ","));
}

std::string TableDefinition::selectSql(std::string_view clauses) const {
    return fmt::format("SELECT {} FROM {} {}", columnNames(columns), info.name, clauses);
}

}  // namespace etscope
