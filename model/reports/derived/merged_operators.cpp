#include "model/reports/derived/merged_operators.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/queries/advice/fallback_causes.h"
#include "model/queries/module_tree.h"
#include "model/queries/work/work_items.h"
#include "model/reports/operator_source.h"
#include "model/reports/table/word_search.h"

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

/// Adds up rows of a listing from an OperatorSource. A cell in which they differ is left empty.
class RowMerger {
public:
    RowMerger(const Listing& listing, const Profile& profile)
        : listing_(listing),
          source_(dynamic_cast<const OperatorSource&>(*listing.source)),
          table_(listing.head()),
          profile_(profile) {}

    std::size_t size() const { return listing_.rows.size(); }
    const OperatorRow& operatorAt(std::size_t row) const {
        return source_.operatorAt(listing_.rows[row].item);
    }

    /// With the marks of the first row alone. All are of one method.
    Row merged(const Positions& rows) const {
        Row sum = listing_.row(rows.front());
        if (rows.size() == 1) {
            return sum;
        }
        // In the order in which they lie in memory, which is several times as quick.
        std::vector<std::size_t> items(rows.size());
        std::ranges::transform(rows, items.begin(), [&](std::size_t row) { return listing_.rows[row].item; });
        std::ranges::sort(std::span(items).subspan(1));
        const OperatorRow& first = operatorAt(rows.front());
        const auto tree = moduleTree(profile_, first.workload->method, true);
        const std::size_t folded = tree->nodeOf[first.info->module];
        sum.subject = {.method = sum.subject.method};
        TimeSeries total(first.workload->runs.size());
        bool inOneModule = true;
        for (const std::size_t item : items) {
            const OperatorRow& op = source_.operatorAt(item);
            sum.subject.operators.push_back(op.id);
            if (op.times != nullptr) {
                total.add(op.times->perRun);
            }
            inOneModule = inOneModule && tree->nodeOf[op.info->module] == folded;
        }
        addCells(std::span(items).subspan(1), sum.cells);
        std::ranges::sort(sum.subject.operators);
        sum.cells[table_.columnIndex("p50")] = toCell(total.median());
        if (Cell& module = sum.cells[table_.columnIndex("module")]; module == Cell() && inOneModule) {
            module = toCell(tree->nodes[folded].path);
        }
        return sum;
    }

    /// The costliest first.
    std::vector<Row> folded(const Positions& rows) const {
        using Key =
            std::tuple<std::string_view, std::string, std::string_view, std::string_view, std::string_view>;
        std::map<Key, Positions> repeats;
        for (const std::size_t row : rows) {
            const OperatorRow& op = operatorAt(row);
            repeats[{op.workload->label, foldRepeats(op.module), op.info->op, op.info->backend,
                     op.info->source}]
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

    void addCells(std::span<const std::size_t> items, std::vector<Cell>& sums) const {
        std::vector<std::size_t> texts;
        for (std::size_t column = 0; column < sums.size(); ++column) {
            Cell& sum = sums[column];
            if (std::holds_alternative<std::string>(sum)) {
                texts.push_back(column);
                continue;
            }
            const bool isSummed = std::ranges::count(kSummedColumns, table_.columns[column].name) > 0;
            for (auto item = items.begin(); item != items.end() && sum != Cell(); ++item) {
                const Cell cell = source_.cell(*item, column);
                sum = isSummed ? sumOfCells(sum, cell) : sum == cell ? cell : Cell();
            }
        }
        RowTexts row(table_);
        for (const std::size_t item : items) {
            source_.texts(item, row);
            for (const std::size_t column : texts) {
                if (const auto* text = std::get_if<std::string>(&sums[column]);
                    text != nullptr && *text != row[column]) {
                    sums[column] = {};
                }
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
    const OperatorSource& source_;
    const Table& table_;
    const Profile& profile_;
};

/// `sum` is of the `listed` kernels, which may be only some of the cause's.
Row rowOfCause(const Table& table, const FallbackCause& cause, Row sum, std::size_t listed) {
    const std::size_t all = cause.kernels.size() + cause.conversions.size() + cause.writeBacks.size();
    sum.cells[table.columnIndex("op")] =
        listed == all ? cause.title()
                      : fmt::format("{} (showing {} of {})", cause.title(),
                                    formatCount(static_cast<std::int64_t>(listed)),
                                    formatCount(static_cast<std::int64_t>(all), "kernel"));
    if (const std::optional<OperatorId> only = sum.subject.op) {
        sum.subject = {.method = sum.subject.method, .operators = {*only}};
    }
    sum.subject.advice = cause.title();
    return sum;
}

bool hasWords(const std::string& title, const std::string& words) {
    const Table head{.columns = {{"title"}}};
    WordSearch search(head, words);
    search.row.setValues(title);
    return search.rowHasAll();
}

/// By position in `causes`, for the kernels of this workload.
std::map<std::size_t, Positions> rowsByCause(const Catalog& catalog, const RowMerger& kernels,
                                             const Workload& workload,
                                             const std::vector<FallbackCause>& causes) {
    IdVector<OperatorId, std::size_t> causeOf(catalog.operators.size());
    for (std::size_t cause = 0; cause < causes.size(); ++cause) {
        for (const OperatorId kernel : causes[cause].allKernels()) {
            causeOf[kernel] = cause;
        }
    }
    std::map<std::size_t, Positions> rows;
    for (std::size_t row = 0; row < kernels.size(); ++row) {
        if (const OperatorRow& kernel = kernels.operatorAt(row); kernel.workload->label == workload.label) {
            rows[causeOf[kernel.id]].push_back(row);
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
    table.rows = RowMerger(operators, profile).folded(rows);
    narrow(table, {.top = filter.top});
    return Listing(std::move(table));
}

Listing fallbacksByCause(const Profile& profile, const Filter& filter, const Progress& progress) {
    const Listing kernels = fallbackListing(profile, withEveryRow(filter), progress);
    const RowMerger merger(kernels, profile);
    Listing tree;
    Table made = kernels.head();
    made.columns[made.columnIndex("op")].title = "Cause, and its kernels";
    made.columns[made.columnIndex("splits")].title = "Splits a delegate";
    const auto listMade = [&](Row row, int depth) {
        tree.rows.push_back({kernels.source->size() + made.rows.size(), depth});
        made.rows.push_back(std::move(row));
    };
    for (const auto& workload : measure(profile, filter, progress)) {
        const auto causes = lastResult(profile, std::pair(workload->label, workload->runs),
                                       [&] { return fallbackCauses(profile, *workload, progress); });
        for (auto& [position, rows] : rowsByCause(profile.catalog(), merger, *workload, *causes)) {
            progress.stopIfCancelled();
            const FallbackCause& cause = (*causes)[position];
            if (!hasWords(cause.title(), filter.text)) {
                const std::vector<char>& found = itemsWithWords(*kernels.source, filter.text);
                std::erase_if(rows, [&](std::size_t row) { return found[kernels.rows[row].item] == 0; });
            }
            if (rows.empty()) {
                continue;
            }
            listMade(rowOfCause(kernels.head(), cause, merger.merged(rows), rows.size()), 0);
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
