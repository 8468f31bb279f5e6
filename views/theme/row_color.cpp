#include "views/theme/row_color.h"

#include <algorithm>

#include "views/table/named_text.h"
#include "views/theme/colors.h"

namespace etscope {

QColor rowColor(const Table& table, const Row& row, const Catalog* catalog) {
    if (catalog != nullptr && row.subject.op) {
        const OperatorInfo& op = catalog->operators[*row.subject.op];
        return operatorColor(op.kind, op.backend);
    }
    if (const auto& several = row.subject.operators; catalog != nullptr && !several.empty()) {
        const OperatorInfo& first = catalog->operators[several.front()];
        if (std::ranges::all_of(several, [&](OperatorId id) {
                return catalog->operators[id].kind == first.kind &&
                       catalog->operators[id].backend == first.backend;
            })) {
            return operatorColor(first.kind, first.backend);
        }
    }
    const std::string_view backend = textNamed(table, row, "backend");
    if (const auto kind = enumNamed<OperatorKind>(textNamed(table, row, "kind"))) {
        return operatorColor(*kind, backend);
    }
    return backend.empty() ? neutralColor() : backendColor(backend);
}

}  // namespace etscope
