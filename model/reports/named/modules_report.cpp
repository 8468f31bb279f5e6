#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/queries/time/module_times.h"
#include "model/queries/time/operator_rows.h"
#include "model/queries/work/module_work.h"
#include "model/reports/columns.h"
#include "model/reports/listings.h"
#include "model/reports/weight_cells.h"
#include "model/reports/work_columns.h"

namespace etscope {
namespace {

std::vector<std::string> hostTitles(const ModuleTimes& module) {
    std::vector<std::string> titles(module.fusedInto.size());
    std::ranges::transform(module.fusedInto, titles.begin(), moduleTitle);
    return titles;
}

/// `fused into conv1`: only what tells the host from the module's own path.
Mark fusedMark(const Table& table, const ModuleTimes& module) {
    // The deepest is the likeliest to be a layer, and not the block that adds a skip connection.
    const std::string_view host = *std::ranges::max_element(module.fusedInto, {}, &std::string_view::size);
    return {table.columnIndex("total"), Mark::Kind::Inferred,
            fmt::format("No operator of its own ran. Its work was fused, and is included in the time of {}.",
                        fmt::join(hostTitles(module), " and ")),
            "fused into " + moduleTitleBelow(commonAncestor(module.node->path, parentPath(host)), host) +
                (module.fusedInto.size() > 1 ? ", …" : "")};
}

/// Joined only if its cell is asked for.
struct HostsOfModule {
    const ModuleTimes* module = nullptr;

    friend Cell toCell(HostsOfModule hosts) {
        return hosts.module->fusedInto.empty() ? std::string()
                                               : fmt::to_string(fmt::join(hostTitles(*hosts.module), " "));
    }
};

/// Passes the values of a row, without its work and weights, to `use`.
auto withModuleValues(const Workload& workload, const ModuleTimes& module, const auto& use) {
    const std::optional<FractionalTicks> total = module.mean;
    const auto ifTimed = [&](FractionalTicks ticks) { return total ? std::optional(ticks) : std::nullopt; };
    return use(workload.label, module.node->path, module.node->className, ifTimed(module.self), total,
               module.median, total ? workload.share(*total) : std::nullopt, ifTimed(module.inferred),
               ifTimed(module.shared), module.node->instances, HostsOfModule{&module});
}

void markModuleTimes(Row& row, const Table& table, const ModuleTimes& module) {
    if (!module.fusedInto.empty()) {
        row.marks.push_back(fusedMark(table, module));
    }
    if (module.isLowerBound) {
        const std::string reason =
            module.shared.count > 0
                ? fmt::format(
                      "A lower bound: it also has a part in {} that cannot be split by module, which is "
                      "attributed to an enclosing module.",
                      formatDuration(module.shared, table.scale))
                : "A lower bound: its work may be inside a delegate call that cannot be split by module.";
        for (const char* figure : {"self", "total", "p50", "share"}) {
            row.marks.push_back({table.columnIndex(figure), Mark::Kind::AtLeast, reason});
        }
    }
    // The root's total is the run, whichever module each part of it belongs to.
    if (module.inferred.count > 0 && module.node->parent) {
        const std::string reason = fmt::format(
            "{} of its mean total was attributed to this module by matching the order of a backend's events "
            "to its graph.",
            formatDuration(module.inferred, table.scale));
        for (const std::string_view figure : {"total", "p50", "self"}) {
            if (figure != "self" || module.selfIsInferred) {
                row.marks.push_back({table.columnIndex(figure), Mark::Kind::Inferred, reason});
            }
        }
    }
    if (module.estimated && module.node->parent) {
        for (const char* figure : {"total", "p50"}) {
            row.marks.push_back(column::estimateMark(table.columnIndex(figure)));
        }
    }
    if (module.selfIsEstimated) {
        row.marks.push_back(column::estimateMark(table.columnIndex("self")));
    }
}

/// The modules that pass the filter or lead to one that does, as a tree with the costliest children first.
std::vector<ListedRow> shownModules(const std::vector<ModuleTimes>& modules, const Filter& filter) {
    const std::string wanted =
        filter.foldRepeats ? foldRepeats(filter.module.value_or("")) : filter.module.value_or("");
    std::vector<bool> isShown(modules.size());
    for (std::size_t i = modules.size(); i-- > 0;) {
        const ModuleNode& node = *modules[i].node;
        if (node.parent && (isShown[i] || moduleContains(wanted, node.path))) {
            isShown[i] = isShown[*node.parent] = true;
        }
    }
    std::vector<ListedRow> shown;
    shown.reserve(modules.size());
    for (std::vector<ListedRow> open(1); !open.empty();) {
        const ListedRow next = shown.emplace_back(open.back());
        open.pop_back();
        const std::ptrdiff_t others = std::ssize(open);
        for (const std::size_t child : modules[next.item].node->children) {
            if (child < modules.size() && isShown[child]) {
                open.push_back({child, next.depth + 1});
            }
        }
        std::ranges::sort(open.begin() + others, open.end(), std::greater{}, [&](const ListedRow& child) {
            return std::pair(-modules[child.item].mean.value_or(FractionalTicks{}).count, child.item);
        });
    }
    return shown;
}

std::vector<Column> moduleColumns(const Filter& filter) {
    return {
        column::method(),
        column::module(),
        {"class", ColumnKind::Text, "Class", "The module's Python class."},
        {"self", ColumnKind::Time, "Self",
         "The mean time in the module itself, without its submodules. The root module's includes the "
         "runtime's overhead."},
        {"total", ColumnKind::Time, "Total", "The mean time of the module with its submodules."},
        {"p50", ColumnKind::Time, "Median", "The median of its total per run."},
        column::share(),
        column::detail(
            {"inferred", ColumnKind::Time, "Inferred", "The part of the total whose module was inferred."}),
        column::detail({"shared", ColumnKind::Time, "Shared",
                        "Time that it shares with other modules and that cannot be split. It is attributed "
                        "to an enclosing module, and is not in this total."}),
        {"instances", ColumnKind::Integer, "Instances", "How many modules are folded into the row.",
         !filter.foldRepeats},
        column::detail({"fused_into", ColumnKind::Text, "Fused into",
                        "The module whose operator also does this one's work. Inferred."}),
        column::macs(),
        column::gflops(),
        column::ioBytes(),
        weightBytesColumn(),
    };
}

class ModuleRows : public RowSource {
public:
    using RowSource::RowSource;

    /// Appends the method's modules to `listed`, as a tree.
    void add(const Profile& profile, const std::shared_ptr<const Workload>& workload, const Filter& filter,
             std::vector<ListedRow>& listed, const Progress& progress) {
        Method& method = methods_.emplace_back();
        method.workload = workload;
        method.modules = moduleTimes(profile, workload, filter, progress);
        method.work = moduleWork(profile, *workload, filter, progress);
        method.weights = lastResult(profile, std::tuple(workload->method, filter.backend, filter.foldRepeats),
                                    [&] { return moduleWeights(profile, workload->method, filter); });
        for (const ListedRow& row : shownModules(method.modules->times, filter)) {
            listed.push_back({items_.size() + row.item, row.depth});
        }
        for (const ModuleTimes& module : method.modules->times) {
            items_.emplace_back(&method, &module);
        }
    }

    std::size_t size() const override { return items_.size(); }

    Subject subject(std::size_t item) const override {
        return {.method = items_[item].first->workload->label,
                .module = std::string(items_[item].second->node->path)};
    }

    Row row(std::size_t item) const override {
        const auto [method, module] = items_[item];
        Row made{.subject = subject(item)};
        made.cells.reserve(head().columns.size());
        withModuleValues(*method->workload, *module,
                         [&](const auto&... values) { appendCells(made.cells, values...); });
        markModuleTimes(made, head(), *module);
        appendWork(made, method->workOf(*module), ratedTime(*module),
                   module->estimated && module->node->parent, head().scale);
        addWeightBytes(made, *method->weights, module->node->path);
        return made;
    }

    Cell cell(std::size_t item, std::size_t column) const override {
        const Method& method = *items_[item].first;
        const ModuleTimes& module = *items_[item].second;
        if (column + 1 == head().columns.size()) {
            return weightBytesCell(*method.weights, module.node->path);
        }
        return withModuleValues(*method.workload, module, [&](const auto&... values) {
            return column < sizeof...(values) ? cellAmong(column, values...)
                                              : workCell(column - sizeof...(values), method.workOf(module),
                                                         ratedTime(module), head().scale);
        });
    }

    void texts(std::size_t item, RowTexts& into) const override {
        withModuleValues(*items_[item].first->workload, *items_[item].second,
                         [&](const auto&... values) { into.setValues(values...); });
    }

private:
    struct Method {
        std::shared_ptr<const Workload> workload;
        std::shared_ptr<const TimedModules> modules;
        std::shared_ptr<const ModuleWork> work;
        std::shared_ptr<const std::optional<ModuleWeights>> weights;

        Work workOf(const ModuleTimes& module) const { return (*work)[&module - modules->times.data()]; }
    };

    static std::optional<FractionalTicks> ratedTime(const ModuleTimes& module) {
        return module.isLowerBound ? std::nullopt : module.median;
    }

    std::deque<Method> methods_;
    std::vector<std::pair<const Method*, const ModuleTimes*>> items_;
};

Listing listModules(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto source =
        std::make_shared<ModuleRows>(Table{.columns = moduleColumns(filter), .scale = profile.timeScale()});
    Listing listing(source);
    for (const auto& workload : measure(profile, filter, progress)) {
        if (isListed(profile, *workload, filter)) {
            source->add(profile, workload, filter, listing.rows, progress);
        }
    }
    return listing;
}

Table modulesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    return listModules(profile, filter, progress).table(progress);
}

}  // namespace

Listing moduleListing(const Profile& profile, const Filter& filter, const Progress& progress) {
    return keptListing(profile, filter,
                       [&](const Filter& whole) { return listModules(profile, whole, progress); });
}

Report modulesReport() {
    return {"modules", "a module, followed by its submodules", modulesTable};
}

}  // namespace etscope
