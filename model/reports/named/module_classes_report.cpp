#include <map>

#include "model/base/module_path.h"
#include "model/queries/time/module_times.h"
#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

/// Whether some of a time rests on an inferred module, or on a backend's estimate.
struct Doubts {
    bool inferred = false;
    bool estimated = false;

    void add(bool isInferred, bool isEstimated) {
        inferred = inferred || isInferred;
        estimated = estimated || isEstimated;
    }

    void mark(Row& row, std::size_t figure) const {
        if (inferred) {
            row.marks.push_back(column::inferenceMark(figure));
        }
        if (estimated) {
            row.marks.push_back(column::estimateMark(figure));
        }
    }
};

struct ClassTimes {
    TimeSeries total;
    FractionalTicks self;
    int instances = 0;
    Doubts onTotal;
    Doubts onSelf;
    bool shared = false;
};

bool liesInItsOwnClass(const std::vector<ModuleNode>& nodes, const ModuleNode& node,
                       std::string_view within) {
    for (auto ancestor = node.parent; ancestor; ancestor = nodes[*ancestor].parent) {
        if (nodes[*ancestor].className == node.className && moduleContains(within, nodes[*ancestor].path)) {
            return true;
        }
    }
    return false;
}

std::map<std::string_view, ClassTimes> classTimes(const Profile& profile,
                                                  const std::shared_ptr<const Workload>& workload,
                                                  Filter filter, const Progress& progress) {
    filter.foldRepeats = false;
    const auto modules = moduleTimes(profile, workload, filter, progress);
    std::map<std::string_view, ClassTimes> classes;
    for (const ModuleTimes& module : modules->times) {
        progress.stopIfCancelled();
        const ModuleNode& node = *module.node;
        if (node.className.empty() || !moduleContains(filter.module.value_or(""), node.path)) {
            continue;
        }
        ClassTimes& times =
            classes.try_emplace(node.className, ClassTimes{TimeSeries(workload->runs.size())}).first->second;
        ++times.instances;
        times.self.count += module.self.count;
        times.onSelf.add(module.selfIsInferred && node.parent, module.selfIsEstimated);
        if (!liesInItsOwnClass(modules->tree->nodes, node, filter.module.value_or(""))) {
            times.total.add(module.total);
            // The root's total is the run, which was measured.
            times.onTotal.add(module.inferred.count > 0 && node.parent, module.estimated && node.parent);
            times.shared = times.shared || module.isLowerBound;
        }
    }
    return classes;
}

Table moduleClassesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"class", ColumnKind::Text, "Class", "The modules' Python class."},
        {"instances", ColumnKind::Integer, "Instances", "How many modules have this class."},
        {"self", ColumnKind::Time, "Self",
         "The mean time in these modules themselves, without their submodules."},
        {"total", ColumnKind::Time, "Total",
         "The mean time of these modules with their submodules. Classes nest, so totals overlap."},
        {"p50", ColumnKind::Time, "Median", "The median of the total per run."},
        column::share(),
    }};
    for (const auto& workload : measure(profile, filter, progress)) {
        if (!isListed(profile, *workload, filter)) {
            continue;
        }
        for (const auto& [name, times] : classTimes(profile, workload, filter, progress)) {
            const std::optional<FractionalTicks> total = times.total.mean();
            Row row{cells(workload->label, name, times.instances,
                          total ? std::optional(times.self) : std::nullopt, total, times.total.median(),
                          total ? workload->share(*total) : std::nullopt),
                    {.method = workload->label, .moduleClass = std::string(name)}};
            if (times.shared) {
                for (const char* figure : {"self", "total", "p50", "share"}) {
                    row.marks.push_back({table.columnIndex(figure), Mark::Kind::AtLeast,
                                         "A lower bound: they may also have a part in time that is "
                                         "attributed to an enclosing module."});
                }
            }
            times.onSelf.mark(row, table.columnIndex("self"));
            times.onTotal.mark(row, table.columnIndex("total"));
            times.onTotal.mark(row, table.columnIndex("p50"));
            table.rows.push_back(std::move(row));
        }
    }
    table.sortDescending("total");
    return table;
}

}  // namespace

Report moduleClassesReport() {
    return {"module-classes", "a class of modules", moduleClassesTable};
}

}  // namespace etscope
