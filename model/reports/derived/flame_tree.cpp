#include "model/reports/derived/flame_tree.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/queries/module_tree.h"
#include "model/reports/columns.h"
#include "model/reports/listings.h"
#include "model/reports/operator_source.h"

namespace etscope {
namespace {

std::vector<Column> flameColumns(const Table& modules) {
    return {column::module(),
            column::op(),
            modules.columns[modules.columnIndex("class")],
            column::backend(),
            column::perRun(),
            column::median(),
            column::share(),
            column::detail({"kind", ColumnKind::Text, "Kind"})};
}

/// The operators come first, and then the items of `modules`.
class FlameRows : public OperatorSource {
public:
    FlameRows(const Profile& profile, const std::shared_ptr<const Workload>& workload, const Filter& filter,
              Listing modules)
        : OperatorSource(flameColumns(modules.head()), profile, {workload},
                         operatorRows(profile, *workload, filter)),
          modules_(std::move(modules)) {
        constexpr auto kInModules =
            std::to_array<std::string_view>({"module", "", "class", "", "total", "p50", "share", ""});
        for (const std::string_view name : kInModules) {
            moduleColumns_.push_back(name.empty() ? std::nullopt
                                                  : std::optional(modules_.head().columnIndex(name)));
        }
    }

    std::size_t operators() const { return OperatorSource::size(); }
    const Listing& modules() const { return modules_; }
    std::size_t size() const override { return operators() + modules_.source->size(); }

    Subject subject(std::size_t item) const override {
        return item < operators() ? OperatorSource::subject(item)
                                  : modules_.source->subject(item - operators());
    }

    std::optional<OperatorId> op(std::size_t item) const override {
        return item < operators() ? OperatorSource::op(item) : std::nullopt;
    }

    Cell cell(std::size_t item, std::size_t column) const override {
        if (item >= operators()) {
            const std::optional<std::size_t> own = moduleColumns_[column];
            return own ? modules_.source->cell(item - operators(), *own) : Cell();
        }
        const OperatorRow& op = operatorAt(item);
        return cellAmong(column, op.module, op.info->op, std::nullopt, op.info->backend, op.mean(),
                         op.median(), op.share(), op.info->kind);
    }

    Row row(std::size_t item) const override {
        Row made{.subject = subject(item)};
        made.cells.reserve(head().columns.size());
        for (std::size_t column = 0; column < head().columns.size(); ++column) {
            made.cells.push_back(cell(item, column));
        }
        if (item < operators()) {
            made.marks = column::operatorMarks(*operatorAt(item).info, head());
            return made;
        }
        for (Mark& mark : modules_.source->row(item - operators()).marks) {
            if (const auto own = std::ranges::find(moduleColumns_, mark.column);
                own != moduleColumns_.end()) {
                made.marks.emplace_back(std::move(mark)).column = own - moduleColumns_.begin();
            }
        }
        return made;
    }

private:
    Listing modules_;
    /// For each column here, that of `modules_` which fills it.
    std::vector<std::optional<std::size_t>> moduleColumns_;
};

Listing listFlame(const Profile& profile, const std::shared_ptr<const Workload>& workload,
                  const Filter& filter, const Progress& progress) {
    const auto source =
        std::make_shared<FlameRows>(profile, workload, filter, moduleListing(profile, filter, progress));
    // For each node of the tree, a chain through its operators in their order.
    const auto modules = moduleTree(profile, workload->method, filter.foldRepeats);
    const std::size_t none = source->operators();
    std::vector<std::size_t> first(modules->nodes.size(), none);
    std::vector<std::size_t> next(source->operators());
    for (std::size_t item = source->operators(); item-- > 0;) {
        next[item] = std::exchange(first[modules->nodeOf[source->operatorAt(item).info->module]], item);
    }
    Listing tree;
    tree.source = source;
    tree.rows.reserve(source->size());
    for (const auto [node, depth] : source->modules().rows) {
        tree.rows.push_back({source->operators() + node, depth});
        for (std::size_t item = node < first.size() ? first[node] : none; item != none; item = next[item]) {
            tree.rows.push_back({item, depth + 1});
        }
    }
    return tree;
}

}  // namespace

FlameTree flameTree(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto workloads = measure(profile, filter, progress);
    if (workloads.empty()) {
        return {};
    }
    FlameTree flame{.search = filter.text};
    flame.parts = timeByBackend(profile.catalog(), *workloads.front());
    flame.listing = keptListing(profile, withEveryRow(filter), [&](const Filter& whole) {
        return listFlame(profile, workloads.front(), whole, progress);
    });
    if (filter.text.empty()) {
        return flame;
    }
    const auto& source = static_cast<const FlameRows&>(*flame.listing.source);
    const std::vector<char>& foundModules = itemsWithWords(*source.modules().source, filter.text);
    const auto foundOperators = listedOperators(profile, filter, progress, OperatorFigures::TimesAndWork);
    flame.found.reserve(flame.listing.rows.size());
    for (const ListedRow& row : flame.listing.rows) {
        flame.found.push_back(row.item < source.operators()
                                  ? foundOperators[source.operatorAt(row.item).id] != 0
                                  : foundModules[row.item - source.operators()] != 0);
    }
    return flame;
}

}  // namespace etscope
