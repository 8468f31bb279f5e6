#include "model/reports/derived/merged_operators.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "model/base/module_path.h"
#include "model/queries/advice/fallback_causes.h"
#include "model/queries/work/work_items.h"

namespace etscope {
namespace {

constexpr auto kSummedColumns =
    std::to_array<std::string_view>({"per_run", "share", "calls_per_run", "macs", "io_bytes"});

/// Unknown if either is.
Cell sumOfCells(const Cell& a, const Cell& b) {
    const std::optional<double> first = numberIn(a);
    const std::optional<double> second = numberIn(b);
    if (!first || !second) {
        return {};
    }
    const double sum = *first + *second;
    return std::holds_alternative<FractionalTicks>(a) ? Cell(FractionalTicks{sum})
           : std::holds_alternative<double>(a)        ? Cell(sum)
                                                      : Cell(static_cast<std::int64_t>(std::min(sum, 9e18)));
}

using Positions = std::vector<std::size_t>;

/// Adds up rows of a listing that each name one operator. A cell in which they differ is left empty.
class RowMerger {
public:
    RowMerger(const Listing& listing, const Profile& profile, const Filter& filter, const Progress& progress)
        : listing_(listing),
          table_(listing.head()),
          catalog_(profile.catalog()),
          workloads_(measure(profile, filter, progress)) {
        for (const auto& workload : workloads_) {
            auto& ofLabel = times_[workload->label];
            ofLabel.reserve(workload->operators.size());
            for (const OperatorTimes& times : workload->operators) {
                ofLabel.emplace(times.op, &times.perRun);
            }
            runs_[workload->label] = workload->runs.size();
        }
    }

    /// With the marks of the first row alone.
    Row merged(Positions rows) {
        Row sum = listing_.row(rows.front());
        if (rows.size() == 1) {
            return sum;
        }
        // In the order in which they lie in memory, which is several times as quick.
        std::ranges::sort(std::span(rows).subspan(1), {},
                          [&](std::size_t row) { return listing_.rows[row].item; });
        const std::string folded = foldRepeats(sum.subject.module.value_or(""));
        sum.subject = {.method = sum.subject.method};
        TimeSeries total(runs_[sum.subject.method]);
        const auto& times = times_[sum.subject.method];
        bool inOneModule = true;
        for (const std::size_t row : rows) {
            const Subject subject = listing_.subject(row);
            const OperatorId op = sum.subject.operators.emplace_back(subject.op.value_or(OperatorId()));
            if (const auto own = times.find(op); own != times.end()) {
                total.add(*own->second);
            }
            inOneModule = inOneModule && foldRepeats(subject.module.value_or("")) == folded;
        }
        for (std::size_t column = 0; column < sum.cells.size(); ++column) {
            addCells(std::span(rows).subspan(1), column, sum.cells[column]);
        }
        std::ranges::sort(sum.subject.operators);
        sum.cells[table_.columnIndex("p50")] = toCell(total.median());
        if (Cell& module = sum.cells[table_.columnIndex("module")]; module == Cell() && inOneModule) {
            module = folded;
        }
        return sum;
    }

    /// The costliest first.
    std::vector<Row> folded(const Positions& rows) {
        using Key =
            std::tuple<std::string, std::string, std::string_view, std::string_view, std::string_view>;
        std::map<Key, Positions> repeats;
        for (const std::size_t row : rows) {
            const Subject subject = listing_.subject(row);
            const OperatorInfo& op = catalog_.operators[subject.op.value_or(OperatorId())];
            repeats[{subject.method, foldRepeats(catalog_.modules[op.module].path), op.op, op.backend,
                     op.source}]
                .push_back(row);
        }
        Table sums{.columns = table_.columns};
        for (const auto& entry : repeats) {
            Row& sum = sums.rows.emplace_back(merged(entry.second));
            addMarks(sum, entry.second);
            setRate(sum, entry.second);
        }
        sums.sortDescending("per_run");
        return std::move(sums.rows);
    }

private:
    /// Rates do not add up. A sum has one only if all of its rows have.
    void setRate(Row& sum, const Positions& rows) const {
        const auto column = std::ranges::find(table_.columns, "gflops", &Column::name);
        if (column == table_.columns.end()) {
            return;
        }
        const auto rate = static_cast<std::size_t>(column - table_.columns.begin());
        const auto* macs = std::get_if<std::int64_t>(&table_.cell(sum, "macs"));
        const auto* median = std::get_if<FractionalTicks>(&table_.cell(sum, "p50"));
        const bool allRated = std::ranges::all_of(
            rows, [&](std::size_t row) { return numberIn(listing_.cell(row, rate)).has_value(); });
        sum.cells[rate] = allRated && macs != nullptr && median != nullptr
                              ? toCell(gigaflopsOf({.macs = Tally{*macs}}, *median, table_.scale))
                              : Cell();
    }

    void addCells(std::span<const std::size_t> rows, std::size_t column, Cell& sum) const {
        const bool isSummed = std::ranges::count(kSummedColumns, table_.columns[column].name) > 0;
        for (auto row = rows.begin(); row != rows.end() && sum != Cell(); ++row) {
            const Cell cell = listing_.cell(*row, column);
            if (isSummed) {
                sum = sumOfCells(sum, cell);
            } else if (sum != cell) {
                sum = {};
            }
        }
    }

    void addMarks(Row& sum, const Positions& rows) const {
        for (const std::size_t row : std::span(rows).subspan(1)) {
            for (const Mark& mark : listing_.row(row).marks) {
                if (std::ranges::count(sum.marks, mark.column, &Mark::column) == 0) {
                    sum.marks.push_back(mark);
                }
            }
        }
    }

    const Listing& listing_;
    const Table& table_;
    const Catalog& catalog_;
    std::vector<std::shared_ptr<const Workload>> workloads_;
    // By label.
    std::map<std::string, std::unordered_map<OperatorId, const TimeSeries*>> times_;
    std::map<std::string, std::size_t> runs_;
};

Row rowOfCause(const Table& table, const FallbackCause& cause, Row sum) {
    sum.cells[table.columnIndex("op")] = cause.title();
    if (const std::optional<OperatorId> only = sum.subject.op) {
        sum.subject = {.method = sum.subject.method, .operators = {*only}};
    }
    sum.subject.advice = cause.title();
    return sum;
}

/// By position in `causes`, for the kernels of the runs with this label.
std::map<std::size_t, Positions> rowsByCause(const Catalog& catalog, const Listing& kernels,
                                             const std::string& label,
                                             const std::vector<FallbackCause>& causes) {
    IdVector<OperatorId, std::size_t> causeOf(catalog.operators.size());
    for (std::size_t cause = 0; cause < causes.size(); ++cause) {
        for (const OperatorId kernel : causes[cause].allKernels()) {
            causeOf[kernel] = cause;
        }
    }
    std::map<std::size_t, Positions> rows;
    for (std::size_t row = 0; row < kernels.rows.size(); ++row) {
        if (const Subject subject = kernels.subject(row); subject.op && subject.method == label) {
            rows[causeOf[*subject.op]].push_back(row);
        }
    }
    return rows;
}

}  // namespace

Listing foldedOperators(const Profile& profile, const Filter& filter, const Progress& progress,
                        OperatorFigures figures) {
    if (!filter.foldRepeats) {
        return operatorListing(profile, filter, progress, figures);
    }
    Filter everyRow = filter;
    everyRow.top.reset();
    const Listing operators = operatorListing(profile, everyRow, progress, figures);
    Positions rows(operators.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    Table table = operators.head();
    table.rows = RowMerger(operators, profile, filter, progress).folded(rows);
    narrow(table, {.top = filter.top});
    return Listing(std::move(table));
}

Listing fallbacksByCause(const Profile& profile, const Filter& filter, const Progress& progress) {
    const Listing kernels = fallbackListing(profile, filter, progress);
    RowMerger merger(kernels, profile, filter, progress);
    Listing tree;
    Table made = kernels.head();
    made.columns[made.columnIndex("op")].title = "Cause, and its kernels";
    made.columns[made.columnIndex("splits")].title = "Splits a delegate";
    const auto listMade = [&](Row row, int depth) {
        tree.rows.push_back({kernels.source->size() + made.rows.size(), depth});
        made.rows.push_back(std::move(row));
    };
    for (const auto& workload : measure(profile, filter, progress)) {
        const std::vector<FallbackCause> causes = fallbackCauses(profile, *workload, progress);
        for (const auto& [cause, rows] : rowsByCause(profile.catalog(), kernels, workload->label, causes)) {
            progress.stopIfCancelled();
            listMade(rowOfCause(kernels.head(), causes[cause], merger.merged(rows)), 0);
            if (filter.foldRepeats) {
                for (Row& row : merger.folded(rows)) {
                    listMade(std::move(row), 1);
                }
            } else {
                std::ranges::transform(rows, std::back_inserter(tree.rows), [&](std::size_t row) {
                    return ListedRow{kernels.rows[row].item, 1};
                });
            }
        }
    }
    tree.source = withRowsAfter(kernels.source, std::move(made));
    return tree;
}

}  // namespace etscope
