#include "app/cli/overview_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/exports/text/readable_tables.h"
#include "model/queries/advice/advice.h"
#include "model/queries/findings/findings.h"
#include "model/queries/runs/recorded_series.h"
#include "model/queries/runs/run_ends.h"
#include "model/queries/time/operator_rows.h"
#include "model/queries/time/run_parts.h"
#include "model/reports/derived/rankings.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

constexpr std::size_t kRowsPerList = 5;

void writeSection(std::string_view title, Table table, std::initializer_list<std::string_view> shown,
                  std::ostream& out) {
    if (table.rows.empty()) {
        return;
    }
    for (Column& column : table.columns) {
        column.detail = std::ranges::count(shown, column.name) == 0;
    }
    out << '\n' << title << '\n';
    writeAligned(table, out);
}

void writeAdvice(const Profile& profile, const Workload& workload, const Progress& progress,
                 std::ostream& out) {
    int number = 0;
    for (const Advice& advice : adviceFor(profile, workload, progress)) {
        const std::string stake = advice.stakeText(profile.timeScale());
        out << fmt::format("\n{}. {}{}{}.\n", ++number, printable(advice.title), stake.empty() ? "" : ": ",
                           stake);
        for (const std::string& text :
             {advice.placeText(), advice.evidence, advice.changeText(profile.wording())}) {
            out << (text.empty() ? "" : "   " + printable(text) + '\n');
        }
        // Not indented, so that it can be pasted.
        out << (advice.python.empty() ? "" : '\n' + advice.python + '\n');
    }
    out << (number > 0 ? "\n" : "");
}

void writeWorkload(const Profile& profile, const Workload& workload, Filter filter, const Progress& progress,
                   std::ostream& out) {
    filter.method = workload.label;
    const RunParts split = partsOfRun(profile.catalog(), workload);
    const auto share = [&](FractionalTicks part) { return formatShare(workload.share(part).value_or(0)); };
    out << fmt::format("\n== {}: {}, median {}, mean {}\n", printable(workload.label),
                       formatCount(std::ssize(workload.runs), "run"),
                       formatDuration(median(workload.totals), profile.timeScale()),
                       formatDuration(workload.mean, profile.timeScale()));
    for (const std::string& text : {describeRecording(profile, workload), describeLoad(profile, workload)}) {
        out << (text.empty() ? "" : printable(text) + '\n');
    }
    writeAdvice(profile, workload, progress, out);
    for (const Finding& finding : findings(profile, filter, progress)) {
        out << "- " << printable(finding.text) << '\n';
    }
    if (split.brokenDown) {
        out << fmt::format("Of the mean run, delegates take {}, CPU kernels {} and overhead {}.\n",
                           share(split.delegates), share(split.kernels), share(split.overhead));
    }

    filter.top = filter.top.value_or(kRowsPerList);
    writeSection("Costliest operators, by median time", costliestOperators(profile, filter, progress),
                 {"instruction", "op", "backend", "module", "per_run", "p50", "share"}, out);
    writeSection("Costliest operators on the accelerator, by its own counters",
                 costliestCounted(profile, filter, progress),
                 {"instruction", "op", "backend", "module", "median", "unit", "share_of_call"}, out);
    writeSection("Costliest modules, by median self time (without submodules)",
                 costliestModules(profile, filter, progress), {"module", "self_p50", "share"}, out);
}

void writeSizeCurves(const Profile& profile, const Filter& filter, std::ostream& out) {
    constexpr double kLongestBar = 40;
    for (const SizeCurve& curve : sizeCurves(profile, filter)) {
        double slowest = 1;
        for (const RecordedSeries& series : curve) {
            slowest = std::max(slowest, median(series.totals).count);
        }
        out << fmt::format("\nMedian run time of {} at each input size\n", printable(curve.front().method));
        for (const RecordedSeries& series : curve) {
            const FractionalTicks time = median(series.totals);
            out << fmt::format("{:>7}  {:>9}  {}\n", series.inputs.size.value_or(0),
                               formatDuration(time, profile.timeScale()),
                               std::string(std::lround(time.count / slowest * kLongestBar), '#'));
        }
    }
}

void writeMissingFiles(const Catalog& catalog, std::ostream& out) {
    if (!catalog.has(FileKind::Dump)) {
        out << "\nTo see times, add an ETDump: use etscope-cli record, or run the model on a runtime built "
               "with EXECUTORCH_ENABLE_EVENT_TRACER.\n";
    }
    if (!catalog.has(FileKind::Program)) {
        out << "\nTo see memory, file size and the layers inside delegates, add the .pte program.\n";
    }
    if (!catalog.has(FileKind::Record)) {
        out << "\nTo see modules and source lines, add the ETRecord: export with generate_etrecord=True.\n";
    }
}

}  // namespace

void writeOverview(const Profile& profile, const Filter& filter, const Progress& progress,
                   std::ostream& out) {
    std::size_t kindWidth = 8;
    for (const FileInfo& file : profile.catalog().files) {
        kindWidth = std::max(kindWidth, nameOf(file.kind).size());
    }
    for (const FileInfo& file : profile.catalog().files) {
        out << fmt::format("{:<{}} {}{}\n", nameOf(file.kind), kindWidth, printable(file.name),
                           file.used ? "" : " (not used)");
    }
    const Filter runsOnly = filter.runsOnly();
    if (profile.catalog().has(FileKind::Dump)) {
        writeSection("Methods", runReport("methods", profile, runsOnly, progress),
                     {"method", "runs", "mean", "p50", "p90", "p99", "first"}, out);
    } else {
        writeSection("Methods", runReport("methods", profile, runsOnly, progress), {"method", "instructions"},
                     out);
        writeSection("Delegate calls", runReport("delegates", profile, filter, progress),
                     {"method", "instruction", "backend", "nodes", "blob_bytes"}, out);
    }
    writeSizeCurves(profile, runsOnly, out);
    auto workloads = measure(profile, filter, progress);
    std::ranges::stable_sort(workloads, std::greater(),
                             [](const auto& workload) { return sum(workload->totals); });
    for (const auto& workload : workloads) {
        if (!workload->runs.empty()) {
            writeWorkload(profile, *workload, filter, progress, out);
        } else if (isListed(profile, *workload, filter) && !adviceFor(profile, *workload, progress).empty()) {
            out << fmt::format("\n== {}: no runs\n", printable(workload->label));
            writeAdvice(profile, *workload, progress, out);
        }
    }
    writeMissingFiles(profile.catalog(), out);
}

}  // namespace etscope
