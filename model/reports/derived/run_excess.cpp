#include "model/reports/derived/run_excess.h"

#include <algorithm>

#include "model/reports/columns.h"
#include "model/reports/listings.h"
#include "model/reports/operator_source.h"

namespace etscope {
namespace {

std::vector<Column> excessColumns() {
    return {column::op(),
            {"per_run", ColumnKind::Time, "This run", "Its time in this run."},
            column::median(),
            {"excess", ColumnKind::Time, "Over median",
             "How much longer it took in this run than it usually does."},
            {"share", ColumnKind::Share, "Share of run", "Its time as a fraction of this run."},
            column::module(),
            column::backend(),
            column::instruction()};
}

auto withExcessValues(const OperatorRow& op, std::size_t run, const auto& use) {
    const FractionalTicks own = fractional(op.times->perRun[run]);
    const double total = fractional(op.workload->totals[run]).count;
    return use(op.info->op, own, op.times->median, FractionalTicks{own.count - op.times->median.count},
               total > 0 ? std::optional(own.count / total) : std::nullopt, op.module, op.info->backend,
               op.info->instruction);
}

class ExcessRows : public OperatorSource {
public:
    using OperatorSource::OperatorSource;

    Subject subject(std::size_t item) const override {
        Subject inRun = OperatorSource::subject(item);
        inRun.block = operatorAt(item).workload->runs[run];
        return inRun;
    }

    Row row(std::size_t item) const override {
        Row made{.subject = subject(item)};
        made.marks = column::operatorMarks(*operatorAt(item).info, head());
        made.cells =
            withExcessValues(operatorAt(item), run, [](const auto&... values) { return cells(values...); });
        return made;
    }

    Cell cell(std::size_t item, std::size_t column) const override {
        return withExcessValues(operatorAt(item), run,
                                [column](const auto&... values) { return cellAmong(column, values...); });
    }

    void texts(std::size_t item, RowTexts& into) const override {
        withExcessValues(operatorAt(item), run, [&](const auto&... values) { into.setValues(values...); });
    }

    /// A position among the workload's runs.
    std::size_t run = 0;
};

/// The chosen runs make the best yardstick, as long as there are others than this one.
std::shared_ptr<const Workload> yardstickFor(const Profile& profile, Filter filter, const Block& block,
                                             const Progress& progress) {
    filter.method = block.label;
    for (const Filter& choice : {filter, Filter{.method = block.label}}) {
        for (const auto& workload : measure(profile, choice, progress)) {
            if (std::ranges::binary_search(workload->runs, block.id) &&
                (workload->runs.size() > 1 || !choice.runs)) {
                return workload;
            }
        }
    }
    return nullptr;
}

Listing listExcess(const Profile& profile, const Filter& filter, BlockId block, const Progress& progress) {
    const bool isRun = profile.blocks().contains(block) && profile.blocks()[block].kind == BlockKind::Run;
    const auto workload = isRun ? yardstickFor(profile, filter, profile.blocks()[block], progress) : nullptr;
    if (!workload) {
        return Listing(Table{.columns = excessColumns(), .scale = profile.timeScale()});
    }
    const auto source = std::make_shared<ExcessRows>(excessColumns(), profile, std::vector{workload},
                                                     operatorRows(profile, *workload, filter));
    source->run = std::ranges::lower_bound(workload->runs, block) - workload->runs.begin();
    Listing listing(source);
    listing.sortDescending("per_run");
    listing.sortDescending("excess");
    return listing;
}

}  // namespace

Listing runExcess(const Profile& profile, const Filter& filter, BlockId block, const Progress& progress) {
    return keptListing(
        profile, filter, [&](const Filter& whole) { return listExcess(profile, whole, block, progress); },
        block);
}

}  // namespace etscope
