#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/error.h"
#include "model/reports/report.h"
#include "model/store/profile.h"

// One line per report: the function in its file that describes it.
// clang-format off
#define ETSCOPE_REPORTS(X) \
    X(adviceReport) \
    X(methodsReport) \
    X(runsReport) \
    X(recordingReport) \
    X(eventsReport) \
    X(operatorsReport) \
    X(modulesReport) \
    X(moduleClassesReport) \
    X(opTypesReport) \
    X(delegatesReport) \
    X(fallbacksReport) \
    X(delegationReport) \
    X(graphNodesReport) \
    X(graphEdgesReport) \
    X(countersReport) \
    X(phasesReport) \
    X(memoryReport) \
    X(delegateMemoryReport) \
    X(lifetimesReport) \
    X(peakTensorsReport) \
    X(allocationsReport) \
    X(sizeReport) \
    X(sizeItemsReport) \
    X(weightsReport) \
    X(duplicateWeightsReport) \
    X(externalWeightsReport) \
    X(constantsReport) \
    X(methodIoReport) \
    X(programOpsReport) \
    X(tensorsReport) \
    X(accuracyReport) \
    X(layerAccuracyReport) \
    X(diagnosticsReport)
// clang-format on

namespace etscope {

#define ETSCOPE_DECLARE(describe) Report describe();
ETSCOPE_REPORTS(ETSCOPE_DECLARE)

std::span<const Report> allReports() {
#define ETSCOPE_DESCRIBE(describe) describe(),
    static const std::vector<Report> reports{ETSCOPE_REPORTS(ETSCOPE_DESCRIBE)};
    return reports;
}

const Report& reportNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Report& report : allReports()) {
        if (report.name == name) {
            return report;
        }
        names.push_back(report.name);
    }
    throw Error(fmt::format("there is no report {}; the reports are {}", name, fmt::join(names, ", ")));
}

Table runReport(std::string_view name, const Profile& profile, const Filter& filter,
                const Progress& progress) {
    progress.stopIfCancelled();
    Table table = reportNamed(name).build(profile, filter, progress);
    progress.stopIfCancelled();
    table.scale = profile.timeScale();
    narrow(table, filter);
    return table;
}

}  // namespace etscope
