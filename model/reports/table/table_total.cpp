#include "model/reports/table/table_total.h"

#include "model/base/text/format.h"

namespace etscope {

std::string totalOf(const Table& table, std::string_view noun) {
    const auto sumOf = [&table](std::string_view name) {
        const std::size_t column = table.columnIndex(name);
        double total = 0;
        for (const Row& row : table.rows) {
            total += numberIn(row.cells[column]).value_or(0);
        }
        return total;
    };
    std::string text = formatCount(std::ssize(table.rows), noun);
    if (const double time = sumOf("per_run"); time > 0) {
        text += " · " + formatDuration({time}, table.scale) + " per run · " + formatShare(sumOf("share"));
    }
    return text;
}

}  // namespace etscope
