#include "model/reports/table/excerpt.h"

namespace etscope {

Table excerpt(const Table& table, std::span<const int> columns) {
    Table part{.scale = table.scale};
    for (const int column : columns) {
        part.columns.push_back(table.columns[column]);
        part.columns.back().detail = false;
    }
    for (const Row& row : table.rows) {
        Row& copy = part.rows.emplace_back();
        for (const int column : columns) {
            for (const Mark& mark : row.marks) {
                if (static_cast<int>(mark.column) == column) {
                    copy.marks.push_back({copy.cells.size(), mark.kind, mark.reason});
                }
            }
            copy.cells.push_back(row.cells[column]);
        }
    }
    return part;
}

}  // namespace etscope
