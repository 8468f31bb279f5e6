#include "model/reports/work_columns.h"

namespace etscope {

Column column::macs() {
    return {"macs", ColumnKind::LargeCount, "MACs",
            "The multiply-accumulates of its convolutions, matrix products and attention in one run."};
}

void appendTally(Row& row, const std::optional<Tally>& tally) {
    if (tally && tally->isBound()) {
        row.marks.push_back({row.cells.size(), Mark::Kind::AtMost,
                             "A size varies between runs, so this is the most that it can be."});
    }
    row.cells.push_back(toCell(tally ? tally->known() : std::nullopt));
}

}  // namespace etscope
