#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/queries/time/module_times.h"
#include "model/queries/time/operator_rows.h"
#include "model/queries/work/module_work.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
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
    const std::string& host = *std::ranges::max_element(module.fusedInto, {}, &std::string::size);
    return {table.columnIndex("total"), Mark::Kind::Inferred,
            fmt::format("No operator of its own ran. Its work was fused, and is included in the time of {}.",
                        fmt::join(hostTitles(module), " and ")),
            "fused into " + moduleTitleBelow(commonAncestor(module.path, parentPath(host)), host) +
                (module.fusedInto.size() > 1 ? ", …" : "")};
}

Row moduleRow(const Table& table, const Workload& workload, const ModuleTimes& module) {
    const std::optional<FractionalTicks> total = module.mean;
    const auto ifTimed = [&](FractionalTicks ticks) { return total ? std::optional(ticks) : std::nullopt; };
    Row row{
        cells(workload.label, module.path, module.className, ifTimed(module.self), total, module.median,
              total ? workload.share(*total) : std::nullopt, ifTimed(module.inferred), ifTimed(module.shared),
              module.instances, fmt::format("{}", fmt::join(hostTitles(module), " "))),
        {.method = workload.label, .module = module.path}};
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
    if (module.inferred.count > 0 && module.parent) {
        row.marks.push_back({table.columnIndex("total"), Mark::Kind::Inferred,
                             fmt::format("{} of it was attributed to this module by matching the order of a "
                                         "backend's events to its graph.",
                                         formatDuration(module.inferred, table.scale))});
    }
    if (module.estimated && module.parent) {
        row.marks.push_back({table.columnIndex("total"), Mark::Kind::Estimated,
                             "The backend's estimate, not a measurement."});
    }
    return row;
}

/// Each module's children that pass the filter or lead to one that does, costliest first.
std::vector<std::vector<std::size_t>> shownChildren(const std::vector<ModuleTimes>& modules,
                                                    const Filter& filter) {
    std::vector<std::vector<std::size_t>> children(modules.size());
    const std::string wanted =
        filter.foldRepeats ? foldRepeats(filter.module.value_or("")) : filter.module.value_or("");
    for (std::size_t i = modules.size(); i-- > 0;) {
        std::ranges::sort(children[i], {}, [&](std::size_t child) {
            return std::pair(-modules[child].mean.value_or(FractionalTicks{}).count, child);
        });
        if (modules[i].parent && (!children[i].empty() || moduleContains(wanted, modules[i].path))) {
            children[*modules[i].parent].push_back(i);
        }
    }
    return children;
}

void addModules(Table& table, const Workload& workload, const std::vector<ModuleTimes>& modules,
                std::unordered_map<std::string, Work> work, const Filter& filter) {
    const std::vector<std::vector<std::size_t>> children = shownChildren(modules, filter);
    for (std::vector<std::pair<std::size_t, int>> open{{0, 0}}; !open.empty();) {
        const auto [next, depth] = open.back();
        open.pop_back();
        for (auto child = children[next].rbegin(); child != children[next].rend(); ++child) {
            open.emplace_back(*child, depth + 1);
        }
        const ModuleTimes& module = modules[next];
        Row& row = table.rows.emplace_back(moduleRow(table, workload, module));
        row.depth = depth;
        appendWork(row, work[module.path], module.isLowerBound ? std::nullopt : module.median,
                   module.estimated && module.parent, table.scale);
    }
}

Table modulesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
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
    }};
    table.scale = profile.timeScale();
    for (const auto& workload : measure(profile, filter, progress)) {
        if (isListed(profile, *workload, filter)) {
            const std::size_t first = table.rows.size();
            addModules(table, *workload, *moduleTimes(profile, workload, filter, progress),
                       moduleWork(profile, *workload, filter, progress), filter);
            const std::optional<ModuleWeights> weights = moduleWeights(profile, workload->method, filter);
            for (Row& row : std::span(table.rows).subspan(first)) {
                addWeightBytes(row, weights, *row.subject.module);
            }
        }
    }
    return table;
}

}  // namespace

Report modulesReport() {
    return {"modules", "a module, followed by its submodules", modulesTable};
}

}  // namespace etscope
