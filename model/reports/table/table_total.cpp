#include "model/reports/table/table_total.h"

#include "model/base/text/format.h"

namespace etscope {

std::string totalOf(const Listing& listing, std::string_view noun) {
    const auto sumOf = [&listing](std::string_view name) {
        const std::size_t column = listing.head().columnIndex(name);
        double total = 0;
        for (std::size_t row = 0; row < listing.rows.size(); ++row) {
            total += numberIn(listing.cell(row, column)).value_or(0);
        }
        return total;
    };
    std::string text = formatCount(std::ssize(listing.rows), noun);
    if (const double time = sumOf("per_run"); time > 0) {
        text += " · " + formatDuration({time}, listing.head().scale) + " per run · " +
                formatShare(sumOf("share"));
    }
    return text;
}

}  // namespace etscope
