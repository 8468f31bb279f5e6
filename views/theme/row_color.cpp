#include "views/theme/row_color.h"

#include <algorithm>

#include "views/theme/colors.h"

namespace etscope {
namespace {

const std::string* textNamed(const Table& table, const Row& row, std::string_view name) {
    const auto column = std::ranges::find(table.columns, name, &Column::name);
    return column == table.columns.end()
               ? nullptr
               : std::get_if<std::string>(&row.cells[column - table.columns.begin()]);
}

}  // namespace

QColor rowColor(const Table& table, const Row& row, const Catalog* catalog) {
    if (catalog != nullptr && row.subject.op) {
        const OperatorInfo& op = catalog->operators[*row.subject.op];
        return operatorColor(op.kind, op.backend);
    }
    const std::string* kindName = textNamed(table, row, "kind");
    const std::string* backend = textNamed(table, row, "backend");
    const std::string_view backendId = backend == nullptr ? std::string_view() : *backend;
    if (const auto kind = enumNamed<OperatorKind>(kindName == nullptr ? std::string_view() : *kindName)) {
        return operatorColor(*kind, backendId);
    }
    return backendId.empty() ? neutralColor() : backendColor(backendId);
}

}  // namespace etscope
