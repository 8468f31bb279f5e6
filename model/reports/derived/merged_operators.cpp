#include "model/reports/derived/merged_operators.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

#include "model/base/module_path.h"
#include "model/queries/advice/fallback_causes.h"
#include "model/queries/work/work_items.h"
#include "model/reports/named/operators_report.h"
#include "model/reports/report.h"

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

/// Adds up rows of a table that each name one operator. A cell in which they differ is left empty.
class RowMerger {
public:
    RowMerger(const Table& table, const Profile& profile, const Filter& filter, const Progress& progress)
        : table_(table), catalog_(profile.catalog()), workloads_(measure(profile, filter, progress)) {
        for (const auto& workload : workloads_) {
            for (const OperatorTimes& times : workload->operators) {
                times_[workload->label].emplace(times.op, &times.perRun);
            }
            runs_[workload->label] = workload->runs.size();
        }
    }

    Row merged(const std::vector<const Row*>& rows) {
        Row sum = *rows.front();
        if (rows.size() == 1) {
            return sum;
        }
        sum.subject = {.method = sum.subject.method};
        TimeSeries total(runs_[sum.subject.method]);
        const auto& times = times_[sum.subject.method];
        for (const Row* row : rows) {
            const OperatorId op = row->subject.op.value_or(OperatorId());
            sum.subject.operators.push_back(op);
            if (const auto own = times.find(op); own != times.end()) {
                total.add(*own->second);
            }
            if (row != rows.front()) {
                add(*row, sum);
            }
        }
        std::ranges::sort(sum.subject.operators);
        sum.cells[table_.columnIndex("p50")] = toCell(total.median());
        Cell& module = sum.cells[table_.columnIndex("module")];
        const std::string folded = foldRepeats(rows.front()->subject.module.value_or(""));
        if (module == Cell() && std::ranges::all_of(rows, [&](const Row* row) {
                return foldRepeats(row->subject.module.value_or("")) == folded;
            })) {
            module = folded;
        }
        return sum;
    }

    /// The costliest first.
    std::vector<Row> folded(const std::vector<const Row*>& rows) {
        using Key =
            std::tuple<std::string_view, std::string, std::string_view, std::string_view, std::string_view>;
        std::map<Key, std::vector<const Row*>> repeats;
        for (const Row* row : rows) {
            const OperatorInfo& op = catalog_.operators[row->subject.op.value_or(OperatorId())];
            repeats[{row->subject.method, foldRepeats(catalog_.modules[op.module].path), op.op, op.backend,
                     op.source}]
                .push_back(row);
        }
        Table sums{.columns = table_.columns};
        for (const auto& entry : repeats) {
            setRate(sums.rows.emplace_back(merged(entry.second)), entry.second);
        }
        sums.sortDescending("per_run");
        return std::move(sums.rows);
    }

private:
    /// Rates do not add up. A sum has one only if all of its rows have.
    void setRate(Row& sum, const std::vector<const Row*>& rows) const {
        const auto column = std::ranges::find(table_.columns, "gflops", &Column::name);
        if (column == table_.columns.end()) {
            return;
        }
        const auto rate = static_cast<std::size_t>(column - table_.columns.begin());
        const auto* macs = std::get_if<std::int64_t>(&table_.cell(sum, "macs"));
        const auto* median = std::get_if<FractionalTicks>(&table_.cell(sum, "p50"));
        const bool allRated = std::ranges::all_of(
            rows, [rate](const Row* row) { return numberIn(row->cells[rate]).has_value(); });
        sum.cells[rate] = allRated && macs != nullptr && median != nullptr
                              ? toCell(gigaflopsOf({.macs = Tally{*macs}}, *median, table_.scale))
                              : Cell();
    }

    void add(const Row& row, Row& sum) const {
        for (std::size_t column = 0; column < sum.cells.size(); ++column) {
            if (std::ranges::count(kSummedColumns, table_.columns[column].name) > 0) {
                sum.cells[column] = sumOfCells(sum.cells[column], row.cells[column]);
            } else if (sum.cells[column] != row.cells[column]) {
                sum.cells[column] = {};
            }
        }
        for (const Mark& mark : row.marks) {
            if (std::ranges::count(sum.marks, mark.column, &Mark::column) == 0) {
                sum.marks.push_back(mark);
            }
        }
    }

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

}  // namespace

Table foldedOperators(const Profile& profile, const Filter& filter, const Progress& progress,
                      OperatorFigures figures) {
    const auto listed = [&](const Filter& chosen) {
        return figures == OperatorFigures::Times ? operatorTimesTable(profile, chosen, progress)
                                                 : runReport("operators", profile, chosen, progress);
    };
    if (!filter.foldRepeats) {
        return listed(filter);
    }
    Filter everyRow = filter;
    everyRow.top.reset();
    Table table = listed(everyRow);
    std::vector<const Row*> rows;
    rows.reserve(table.rows.size());
    for (const Row& row : table.rows) {
        rows.push_back(&row);
    }
    table.rows = RowMerger(table, profile, filter, progress).folded(rows);
    narrow(table, {.top = filter.top});
    return table;
}

Table fallbacksByCause(const Profile& profile, const Filter& filter, const Progress& progress) {
    const Table kernels = runReport("fallbacks", profile, filter, progress);
    RowMerger merger(kernels, profile, filter, progress);
    Table tree{.columns = kernels.columns, .scale = kernels.scale};
    for (const auto& workload : measure(profile, filter, progress)) {
        const std::vector<FallbackCause> causes = fallbackCauses(profile, *workload, progress);
        std::unordered_map<OperatorId, std::size_t> causeOf;
        for (std::size_t cause = 0; cause < causes.size(); ++cause) {
            for (const OperatorId kernel : causes[cause].allKernels()) {
                causeOf[kernel] = cause;
            }
        }
        std::map<std::size_t, std::vector<const Row*>> rowsOf;
        for (const Row& row : kernels.rows) {
            if (row.subject.method == workload->label) {
                rowsOf[causeOf.at(row.subject.op.value_or(OperatorId()))].push_back(&row);
            }
        }
        for (const auto& [cause, rows] : rowsOf) {
            progress.stopIfCancelled();
            tree.rows.push_back(rowOfCause(tree, causes[cause], merger.merged(rows)));
            const std::size_t first = tree.rows.size();
            if (filter.foldRepeats) {
                std::ranges::move(merger.folded(rows), std::back_inserter(tree.rows));
            } else {
                std::ranges::transform(rows, std::back_inserter(tree.rows),
                                       [](const Row* row) { return *row; });
            }
            for (Row& row : std::span(tree.rows).subspan(first)) {
                row.depth = 1;
            }
        }
    }
    return tree;
}

}  // namespace etscope
