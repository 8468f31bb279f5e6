#include "model/exports/html/html_report.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/base/version.h"
#include "model/exports/files/private_folders.h"
#include "model/exports/html/html_parts.h"
#include "model/exports/html/svg_charts.h"
#include "model/queries/advice/advice.h"
#include "model/queries/findings/diagnose.h"
#include "model/queries/findings/findings.h"
#include "model/queries/program_labels.h"
#include "model/queries/runs/run_ends.h"
#include "model/queries/time/operator_rows.h"
#include "model/queries/time/run_parts.h"
#include "model/reports/derived/rankings.h"
#include "model/reports/report.h"
#include "model/reports/table/largest_rows.h"

namespace etscope {
namespace {

constexpr std::size_t kMethodsOnPage = 12;
constexpr std::size_t kRowsOnPage = 25;
constexpr std::size_t kModulesOnPage = 40;
constexpr std::size_t kLongestSentence = 600;

std::string pageTitle(const Catalog& catalog) {
    const auto program = std::ranges::find_if(
        catalog.files, [](const FileInfo& file) { return file.kind == FileKind::Program && file.used; });
    const auto named = program != catalog.files.end() ? program : catalog.files.begin();
    return named != catalog.files.end() ? "Profile of " + named->name : "Profile";
}

/// What the reader, who did not make the page, must know to read its figures.
std::string settingsText(const Profile& profile, const Filter& filter) {
    const TimeScale& scale = profile.timeScale();
    std::vector<std::string> parts{fmt::format(
        "Timestamps are {}{}{}", scale.tick || scale.clockHz ? "" : "read as ", nameOf(scale.tickUnit()),
        scale.clockHz ? fmt::format(" at {:g} MHz", *scale.clockHz / 1e6) : "")};
    const auto add = [&](bool applies, std::string text) {
        if (applies) {
            parts.push_back(std::move(text));
        }
    };
    add(filter.method.has_value(), "Only the method " + filter.method.value_or(""));
    add(filter.skip > 0, fmt::format("Runs left out at the start of each method: {}", filter.skip));
    add(filter.runs.has_value(), "Only blocks " + filter.runs.value_or(BlockSet()).text());
    add(filter.module.has_value(), "Only rows in the module " + filter.module.value_or(""));
    add(filter.backend.has_value(), "Only rows on the backend " + filter.backend.value_or(""));
    add(!filter.text.empty(), "Only rows with the words " + filter.text);
    return fmt::format("{}.", fmt::join(parts, ". "));
}

void writePreamble(const Profile& profile, const Filter& filter, const Progress& progress,
                   std::ostream& out) {
    const Catalog& catalog = profile.catalog();
    std::vector<std::string> names;
    for (const FileInfo& file : catalog.files) {
        names.push_back(file.name + (file.used ? "" : " (not used)"));
    }
    out << htmlOpening(pageTitle(catalog)) << "<p class=note>"
        << htmlText(fmt::format("Made by etscope {} from {}.", version(), fmt::join(names, ", ")),
                    kLongestSentence)
        << ' ' << htmlText(settingsText(profile, filter), kLongestSentence) << "</p>\n";
    std::vector<Diagnostic> diagnostics = diagnose(profile, filter, progress);
    diagnostics.resize(std::min(diagnostics.size(), kRowsOnPage));
    for (const Diagnostic& diagnostic : diagnostics) {
        out << fmt::format(
            "<p class=warning><b>{}:</b> {}</p>\n", nameOf(diagnostic.severity),
            htmlText(withoutFolders(diagnostic, catalog).message(profile.wording()), kLongestSentence));
    }
}

void writeAdviceList(const Profile& profile, const Workload& workload, const Progress& progress,
                     std::ostream& out) {
    std::vector<Advice> all = adviceFor(profile, workload, progress);
    all.resize(std::min(all.size(), kRowsOnPage));
    for (const Advice& advice : all) {
        const std::string stake = advice.stakeText(profile.timeScale());
        out << fmt::format("<div class=advice><b>{}</b>{}{}.\n", htmlText(advice.title),
                           stake.empty() ? "" : ": ", stake);
        for (const std::string& text :
             {advice.placeText(), advice.evidence, advice.changeText(profile.wording())}) {
            out << (text.empty() ? "" : "<p>" + htmlText(text, kLongestSentence) + "</p>\n");
        }
        out << (advice.python.empty() ? "" : htmlCode(advice.python)) << "</div>\n";
    }
}

void writeMethodSection(const Profile& profile, const Workload& workload, Filter filter,
                        const Progress& progress, std::ostream& out) {
    filter.method = workload.label;
    const std::size_t rows = std::exchange(filter.top, std::nullopt).value_or(kRowsOnPage);
    const TimeScale& scale = profile.timeScale();
    out << "<h2>" << htmlText(workload.label) << "</h2>\n";
    if (workload.mean.count > 0) {
        out << fmt::format("<p>{}, median {}, mean {}. {}</p>\n",
                           formatCount(std::ssize(workload.runs), "run"),
                           formatDuration(median(workload.totals), scale),
                           formatDuration(workload.mean, scale), htmlText(describeLoad(profile, workload)));
    }
    if (const std::string recording = describeRecording(profile, workload); !recording.empty()) {
        out << "<p class=note>" << htmlText(recording, kLongestSentence) << "</p>\n";
    }
    writeAdviceList(profile, workload, progress, out);
    if (workload.mean.count > 0) {
        out << "<ul>\n";
        for (const Finding& finding : findings(profile, filter, progress)) {
            out << "<li>" << htmlText(finding.text, kLongestSentence) << "</li>\n";
        }
        out << "</ul>\n";
        if (partsOfRun(profile.catalog(), workload).brokenDown) {
            out << "<h3>Where the mean run goes</h3>\n" << svgTimeSplit(profile, workload);
        }
        out << "<h3>Run by run</h3>\n" << svgRunTimes(workload, scale);
    }
    const auto table = [&](std::string_view heading, std::string_view report) {
        return htmlTable(heading, runReport(report, profile, filter, progress), rows, {"method"});
    };
    out << htmlTable(workload.runs.empty() ? "Operators" : "Operators, by median time",
                     costliestOperators(profile, filter, progress), rows, {"method"})
        << htmlTable("Operators on the accelerator, by its own counters",
                     costliestCounted(profile, filter, progress), rows);
    Table tree = runReport("modules", profile, filter, progress);
    // Where all time lies in calls that cannot be split, a finding says so better than rows of ≥0.
    const auto saysSomething = [&](const Row& row) {
        return row.depth > 0 && numberIn(tree.cell(row, "total")) != 0;
    };
    if (std::ranges::any_of(tree.rows, saysSomething)) {
        const std::size_t modules = std::max(rows, kModulesOnPage);
        // An ancestor costs no less than its children, so it stays with them.
        moveLargestFirst(tree, "total", modules);
        out << htmlTable("Modules", std::move(tree), modules, {"method"});
    }
    out << table("Operator types", "op-types") << table("Delegate calls", "delegates")
        << table("Left on the CPU", "fallbacks");
}

}  // namespace

void writeHtml(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out) {
    const auto overall = [&](std::string_view heading, std::string_view report) {
        return htmlTable(heading, runReport(report, profile, filter.runsOnly(), progress), kModulesOnPage);
    };
    writePreamble(profile, filter, progress, out);
    out << overall("Methods", "methods");
    std::vector<SizeCurve> curves = sizeCurves(profile, filter);
    curves.resize(std::min(curves.size(), kMethodsOnPage));
    for (const SizeCurve& curve : curves) {
        out << "<h3>Median run time of " << htmlText(curve.front().method) << " at each input size</h3>\n"
            << svgSizeCurve(curve, profile.timeScale());
    }

    auto workloads = measure(profile, filter, progress);
    std::erase_if(workloads, [&](const auto& workload) { return !isListed(profile, *workload, filter); });
    std::ranges::stable_sort(workloads, std::greater(),
                             [](const auto& workload) { return sum(workload->totals); });
    const std::size_t shown = std::min(workloads.size(), kMethodsOnPage);
    for (std::size_t i = 0; i < shown; ++i) {
        progress.report("Writing the page", static_cast<double>(i) / static_cast<double>(shown));
        writeMethodSection(profile, *workloads[i], filter, progress, out);
    }
    if (shown < workloads.size()) {
        out << fmt::format("<p class=note>Only the {} costliest of {} methods have a section.</p>\n", shown,
                           workloads.size());
    }
    if (const std::string program = overall("Planned memory", "memory") + overall("File size", "size");
        !program.empty()) {
        out << "<h2>The program</h2>\n";
        if (const std::string caveat = programCaveat(profile.catalog()); !caveat.empty()) {
            out << "<p class=warning><b>warning:</b> " << htmlText(caveat, kLongestSentence) << "</p>\n";
        }
        out << program;
    }
    out << htmlClosing();
}

}  // namespace etscope
