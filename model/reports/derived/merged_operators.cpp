#include "model/reports/derived/merged_operators.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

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

using Items = std::vector<std::size_t>;

/// In the order in which they lie in memory, which is several times as quick to go through.
Items itemsOf(const std::vector<ListedRow>& rows) {
    Items items(rows.size());
    std::ranges::transform(rows, items.begin(), &ListedRow::item);
    std::ranges::sort(items);
    return items;
}

/// Adds up items of an OperatorSource. A cell in which they differ is left empty.
class RowMerger {
public:
    RowMerger(const Listing& listing, const Profile& profile)
        : source_(dynamic_cast<const OperatorSource&>(*listing.source)),
          table_(listing.head()),
          profile_(profile) {}

    /// All are of one method.
    Row merged(const Items& items) const {
        Row sum = source_.row(items.front());
        if (items.size() == 1) {
            return sum;
        }
        const OperatorRow& first = source_.operatorAt(items.front());
        const auto tree = moduleTree(profile_, first.workload->method, true);
        const std::size_t folded = tree->nodeOf[first.info->module];
        sum.subject = {.method = sum.subject.method};
        TimeSeries total(first.workload->runs.size());
        bool inOneModule = true;
        RowTexts texts(table_);
        std::vector<OpenColumn> open = openColumns();
        for (const std::size_t item : items) {
            const OperatorRow& op = source_.operatorAt(item);
            sum.subject.operators.push_back(op.id);
            if (op.times != nullptr) {
                total.add(op.times->perRun);
            }
            inOneModule = inOneModule && tree->nodeOf[op.info->module] == folded;
            if (item != items.front()) {
                source_.texts(item, texts);
                addCells(item, texts, open, sum);
                addMarks(item, sum);
            }
        }
        std::ranges::sort(sum.subject.operators);
        sum.cells[table_.columnIndex("p50")] = toCell(total.median());
        if (Cell& module = sum.cells[table_.columnIndex("module")]; module == Cell() && inOneModule) {
            module = toCell(tree->nodes[folded].path);
        }
        setRate(sum, items);
        return sum;
    }

    /// The costliest first.
    std::vector<Row> folded(const Items& items) const {
        using Key = std::tuple<MethodId, std::size_t, std::string_view, std::string_view, std::string_view,
                               std::string_view>;
        std::map<Key, Items> repeats;
        const Workload* workload = nullptr;
        std::shared_ptr<const ModuleTree> tree;
        for (const std::size_t item : items) {
            const OperatorRow& op = source_.operatorAt(item);
            if (std::exchange(workload, op.workload) != op.workload) {
                tree = moduleTree(profile_, workload->method, true);
            }
            repeats[{workload->method, tree->nodeOf[op.info->module], op.info->op, op.info->backend,
                     op.info->source, workload->label}]
                .push_back(item);
        }
        Table sums{.columns = table_.columns};
        for (const auto& entry : repeats) {
            sums.rows.push_back(merged(entry.second));
        }
        sums.sortDescending("per_run");
        return std::move(sums.rows);
    }

private:
    struct OpenColumn {
        std::size_t index = 0;
        bool isSummed = false;
    };

    std::vector<OpenColumn> openColumns() const {
        std::vector<OpenColumn> open;
        open.reserve(table_.columns.size());
        for (const Column& column : table_.columns) {
            open.push_back({open.size(), std::ranges::count(kSummedColumns, column.name) > 0});
        }
        return open;
    }

    /// A column whose cell has become empty stays so, and is dropped from `open`.
    void addCells(std::size_t item, const RowTexts& texts, std::vector<OpenColumn>& open, Row& row) const {
        for (const auto [column, isSummed] : open) {
            Cell& sum = row.cells[column];
            if (isSummed) {
                sum = sumOfCells(sum, source_.cell(item, column));
            } else if (const auto* text = std::get_if<std::string>(&sum);
                       text != nullptr ? *text != texts[column] : sum != source_.cell(item, column)) {
                sum = {};
            }
        }
        std::erase_if(open, [&](OpenColumn column) { return row.cells[column.index] == Cell(); });
    }

    void addMarks(std::size_t item, Row& sum) const {
        for (Mark& mark : source_.marks(item)) {
            if (std::ranges::none_of(sum.marks, [&](const Mark& known) {
                    return known.column == mark.column && known.kind == mark.kind;
                })) {
                sum.marks.push_back(std::move(mark));
            }
        }
    }

    /// Rates do not add up. A sum has one only if all of its rows have.
    void setRate(Row& sum, const Items& items) const {
        const std::optional<std::size_t> column = table_.findColumn("gflops");
        if (!column) {
            return;
        }
        const auto rate = static_cast<std::size_t>(*column);
        const auto* macs = std::get_if<std::int64_t>(&table_.cell(sum, "macs"));
        const auto* median = std::get_if<FractionalTicks>(&table_.cell(sum, "p50"));
        const bool allRated = std::ranges::all_of(
            items, [&](std::size_t item) { return numberIn(source_.cell(item, rate)).has_value(); });
        sum.cells[rate] = allRated && macs != nullptr && median != nullptr
                              ? toCell(gigaflopsOf({.macs = Tally{*macs}}, *median, table_.scale))
                              : Cell();
    }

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
std::map<std::size_t, std::vector<ListedRow>> rowsByCause(const Catalog& catalog, const Listing& kernels,
                                                          const Workload& workload,
                                                          const std::vector<FallbackCause>& causes) {
    IdVector<OperatorId, std::size_t> causeOf(catalog.operators.size());
    for (std::size_t cause = 0; cause < causes.size(); ++cause) {
        for (const OperatorId kernel : causes[cause].allKernels()) {
            causeOf[kernel] = cause;
        }
    }
    const auto& source = dynamic_cast<const OperatorSource&>(*kernels.source);
    std::map<std::size_t, std::vector<ListedRow>> rows;
    for (const ListedRow& row : kernels.rows) {
        if (const OperatorRow& kernel = source.operatorAt(row.item);
            kernel.workload->label == workload.label) {
            rows[causeOf[kernel.id]].push_back({row.item, 1});
        }
    }
    return rows;
}

}  // namespace

Listing withRepeatsFolded(const Listing& operators, const Profile& profile) {
    Table table = operators.head();
    table.rows = RowMerger(operators, profile).folded(itemsOf(operators.rows));
    return Listing(std::move(table));
}

Listing foldedOperators(const Profile& profile, const Filter& filter, const Progress& progress,
                        OperatorFigures figures) {
    if (!filter.foldRepeats) {
        return operatorListing(profile, filter, progress, figures);
    }
    Filter everyRow = filter;
    everyRow.top.reset();
    Listing folded = withRepeatsFolded(operatorListing(profile, everyRow, progress, figures), profile);
    narrow(folded, {.top = filter.top});
    return folded;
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
        for (auto& [position, rows] : rowsByCause(profile.catalog(), kernels, *workload, *causes)) {
            progress.stopIfCancelled();
            const FallbackCause& cause = (*causes)[position];
            if (!hasWords(cause.title(), filter.text)) {
                const std::vector<char>& found = itemsWithWords(*kernels.source, filter.text);
                std::erase_if(rows, [&](const ListedRow& row) { return found[row.item] == 0; });
            }
            if (rows.empty()) {
                continue;
            }
            const Items items = itemsOf(rows);
            listMade(rowOfCause(kernels.head(), cause, merger.merged(items), items.size()), 0);
            if (filter.foldRepeats) {
                for (Row& row : merger.folded(items)) {
                    listMade(std::move(row), 1);
                }
            } else {
                tree.rows.insert(tree.rows.end(), rows.begin(), rows.end());
            }
        }
    }
    tree.source = withRowsAfter(kernels.source, std::move(made));
    return tree;
}

}  // namespace etscope
