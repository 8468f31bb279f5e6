#include "model/reports/work_columns.h"

#include "model/reports/columns.h"

namespace etscope {

Column column::macs() {
    return {"macs", ColumnKind::LargeCount, "MACs",
            "The multiply-accumulates of its convolutions, matrix products and attention in one run."};
}

Column column::gflops() {
    return {
        "gflops", ColumnKind::Real, "GFLOP/s",
        "Its rate at the median time: billions of operations a second, two for each multiply-accumulate."};
}

Column column::ioBytes() {
    return detail({"io_bytes", ColumnKind::ByteCount, "Moves",
                   "The bytes that it reads and writes in one run, weights included."});
}

void appendTally(Row& row, const std::optional<Tally>& tally) {
    if (tally && tally->isBound()) {
        row.marks.push_back({row.cells.size(), Mark::Kind::AtMost,
                             "An upper bound: it has a dynamic size, and this is computed at the largest."});
    }
    row.cells.push_back(toCell(tally ? tally->known() : std::nullopt));
}

void appendWork(Row& row, const Work& work, std::optional<FractionalTicks> median, bool timeIsEstimated,
                const TimeScale& scale) {
    appendTally(row, work.macs);
    const std::optional<double> rate = gigaflopsOf(work, median, scale);
    if (rate && timeIsEstimated) {
        row.marks.push_back({row.cells.size(), Mark::Kind::Estimated, "The time is the backend's estimate."});
    }
    row.cells.push_back(toCell(rate));
    appendTally(row, work.bytes);
    if (work.bytesAreEstimated && work.bytes && work.bytes->known()) {
        row.marks.push_back(
            {row.cells.size() - 1, Mark::Kind::Estimated,
             "Estimated from the graph, since the backend does not say which tensors it reads and writes."});
    }
}

Cell workCell(std::size_t which, const Work& work, std::optional<FractionalTicks> median,
              const TimeScale& scale) {
    if (which == 1) {
        return toCell(gigaflopsOf(work, median, scale));
    }
    const std::optional<Tally>& tally = which == 0 ? work.macs : work.bytes;
    return toCell(tally ? tally->known() : std::nullopt);
}

}  // namespace etscope
