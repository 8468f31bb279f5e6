#include "views/theme/row_color.h"

#include "views/table/named_text.h"
#include "views/theme/colors.h"

namespace etscope {

QColor rowColor(const Table& table, const Row& row, const Catalog* catalog) {
    if (catalog != nullptr && row.subject.op) {
        const OperatorInfo& op = catalog->operators[*row.subject.op];
        return operatorColor(op.kind, op.backend);
    }
    const std::string_view backend = textNamed(table, row, "backend");
    if (const auto kind = enumNamed<OperatorKind>(textNamed(table, row, "kind"))) {
        return operatorColor(*kind, backend);
    }
    return backend.empty() ? neutralColor() : backendColor(backend);
}

}  // namespace etscope
