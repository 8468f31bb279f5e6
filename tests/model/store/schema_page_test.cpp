#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/store/schema.h"
#include "model/store/session_format.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

constexpr std::string_view kSchemaPage = "docs/schema.md";
constexpr std::string_view kFirstGeneratedLine = "## Tables\n";

std::string describeStoredColumn(const ColumnDefinition& column) {
    std::string meaning(column.info.meaning);
    if (!column.choices.empty()) {
        meaning += fmt::format(" One of `{}`.", fmt::join(column.choices, "`, `"));
    }
    return fmt::format("| `{}` | {}{} | {} |\n", column.info.name, column.type,
                       column.nullable ? " or NULL" : "", meaning);
}

/// The page with its introduction as it is, and the rest from the lists of columns.
std::string currentSchemaPage() {
    std::string page = readFile(sourcePath(kSchemaPage));
    page.resize(page.find(kFirstGeneratedLine) + kFirstGeneratedLine.size());
    std::vector<TableDefinition> tables = storeTables();
    tables.push_back(defineTable<SessionRow>());
    for (const TableDefinition& table : tables) {
        page += fmt::format("\n### `{}`\n\nA row is {}.", table.info.name, table.info.row);
        if (!table.info.key.empty()) {
            page += fmt::format(" The key is `{}`.", table.info.key);
        }
        page += "\n\n| Column | Type | Meaning |\n|---|---|---|\n";
        for (const ColumnDefinition& column : table.columns) {
            page += describeStoredColumn(column);
        }
    }
    Database database;
    createSchema(database);
    for (const ViewDefinition& view : storeViews()) {
        std::vector<std::string> names;
        for (Statement row = database.query("SELECT name FROM pragma_table_info(?)", view.name);
             row.next();) {
            names.push_back(row.get<std::string>(0));
        }
        page += fmt::format("\n### `{}`\n\nA row of this view is {}. Its columns are `{}`.\n", view.name,
                            view.row, fmt::join(names, "`, `"));
    }
    return page;
}

TEST_CASE("The manual lists the tables as they are declared", "[store]") {
    INFO("To bring it up to date, build the target schema-page");
    CHECK((readFile(sourcePath(kSchemaPage)) == currentSchemaPage()));
}

TEST_CASE("Rewrite the manual's list of tables", "[.schema-page]") {
    REQUIRE_NOTHROW(writeFile(sourcePath(kSchemaPage), currentSchemaPage()));
}

}  // namespace
}  // namespace etscope::test
