#include "model/queries/findings/diagnose.h"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/queries/contents/logged_tensors.h"
#include "model/queries/findings/preserved_ops.h"
#include "model/queries/last_result.h"
#include "model/queries/program_labels.h"
#include "model/queries/runs/clusters.h"
#include "model/queries/runs/noise.h"
#include "model/queries/runs/recorded_series.h"
#include "model/queries/runs/run_ends.h"

namespace etscope {
namespace {

using Diagnostics = std::vector<Diagnostic>;

void warn(Diagnostics& diagnostics, std::string code, std::string cause, Remedy remedy = {}) {
    diagnostics.push_back({Severity::Warning, std::move(code), std::move(cause), std::move(remedy)});
}

std::string namedBlocks(std::span<const BlockId> blocks) {
    return (blocks.size() == 1 ? "block " : "blocks ") + shortened(BlockSet(blocks).text(), 60);
}

/// A sentence, after a space, for each place at which some of these runs stopped.
std::string stopsOf(const Profile& profile, std::span<const BlockId> failed) {
    constexpr std::size_t kMostPlaces = 3;
    std::vector<std::pair<const SiteInfo*, std::vector<BlockId>>> stops;
    for (const BlockId id : failed) {
        const SiteInfo* site = lastInstructionOf(profile, profile.blocks()[id]);
        const auto known = std::ranges::find_if(stops, [&](const auto& stop) { return stop.first == site; });
        if (known != stops.end()) {
            known->second.push_back(id);
        } else if (site != nullptr && stops.size() < kMostPlaces) {
            stops.push_back({site, {id}});
        }
    }
    std::string text;
    for (const auto& [site, blocks] : stops) {
        const std::string who = failed.size() == 1 ? "It" : "B" + namedBlocks(blocks).substr(1);
        text += fmt::format(" {} stopped at {} (inferred from the last event).", who,
                            describeInstruction(profile.catalog(), *site));
    }
    return text;
}

void diagnoseMatches(const Profile& profile, const Filter& filter, Diagnostics& diagnostics) {
    const Catalog& catalog = profile.catalog();
    const bool methodsAreKnown = catalog.has(FileKind::Program) || catalog.has(FileKind::Record);
    std::vector<BlockId> failed;
    std::vector<BlockId> unmatched;
    std::map<std::string_view, std::vector<BlockId>> ambiguous;
    // Choosing a method must not hide that some of its runs may have gone unrecognised.
    for (const BlockId id : chosenBlocks(profile, {.runs = filter.runs})) {
        const Block& block = profile.blocks()[id];
        const MethodInfo& method = catalog.methods[block.method];
        if (block.kind == BlockKind::Failed) {
            failed.push_back(id);
        } else if (block.kind == BlockKind::Run && method.kind == MethodKind::Ambiguous) {
            ambiguous[method.name].push_back(id);
        } else if (block.kind == BlockKind::Run && method.kind == MethodKind::Unknown && methodsAreKnown) {
            unmatched.push_back(id);
        }
    }
    for (const auto& [name, blocks] : ambiguous) {
        warn(diagnostics, "ambiguous-method",
             fmt::format("An ETDump does not name methods, and the events of {} match more than one. Those "
                         "runs are shown together as {}.",
                         namedBlocks(blocks), name),
             {"To tell them apart, assign each run to its method.", Action::AssignAmbiguousRuns});
    }
    if (!unmatched.empty()) {
        warn(diagnostics, "unmatched-runs",
             fmt::format("No method of the open .pte or ETRecord matches the events of {}, so no method or "
                         "module is named there. The ETDump may hold runs of another program.",
                         namedBlocks(unmatched)));
    }
    if (!failed.empty()) {
        warn(diagnostics, "failed-run",
             fmt::format("{} did not finish ({}).{} Failed runs are left out of all statistics.",
                         formatCount(std::ssize(failed), "run"), namedBlocks(failed),
                         stopsOf(profile, failed)));
    }
}

/// A label for the group's slow runs that no block has yet.
std::string unusedSlowLabel(const Profile& profile, const RunGroup& group) {
    const std::string stem = group.label.substr(0, group.label.find(':')) + ":slow";
    std::string label = stem;
    for (int number = 2; std::ranges::count(profile.blocks(), label, &Block::label) > 0; ++number) {
        label = stem + std::to_string(number);
    }
    return label;
}

void diagnoseUnlikeRuns(const Profile& profile, const Workload& group, Diagnostics& diagnostics) {
    if (const std::optional<Noise> noise = noiseOf(profile, group)) {
        warn(diagnostics, "noisy-runs",
             fmt::format("Something else ran on the device, so the times of {} cannot be trusted: {}.",
                         group.label, evidenceOf(*noise, profile.timeScale())),
             {"Record again while the device is idle."});
    }
    if (const std::optional<RunSplit> split = severalWorkloads(profile, group)) {
        warn(diagnostics, "several-workloads",
             fmt::format(
                 "The run times of {} form two groups: {} near {} and {} near {}. Its mean mixes the two.",
                 group.label, formatCount(std::ssize(split->fast), "run"),
                 formatDuration(split->fastMedian, profile.timeScale()), split->slow.size(),
                 formatDuration(split->slowMedian, profile.timeScale())),
             separateRuns(profile, group, *split));
    }
}

void diagnoseMeans(const Profile& profile, const Filter& filter, Diagnostics& diagnostics,
                   const Progress& progress) {
    std::vector<std::string> cold;
    std::vector<BlockId> coldInLaterDumps;
    Remedy skip;
    for (const auto& workload : measure(profile, filter, progress)) {
        progress.stopIfCancelled();
        if (const std::optional<double> factor = coldFirstRunFactor(*workload);
            factor && !followsWarmUp(profile, *workload)) {
            const bool dynamic = profile.catalog().methods[workload->method].dynamic;
            cold.push_back(fmt::format("{} ({:.1f} times the median{})", workload->label, *factor,
                                       dynamic ? "; its input may have been larger" : ""));
            skip = std::ranges::max(skip, skipWarmUp(profile, *workload), {}, &Remedy::skip);
        }
        std::ranges::copy(coldRunsOfLaterDumps(profile.blocks(), *workload),
                          std::back_inserter(coldInLaterDumps));
        diagnoseUnlikeRuns(profile, *workload, diagnostics);
        if (workload->overruns > 0) {
            warn(diagnostics, "inner-exceeds-call",
                 fmt::format("In {}, the operator times inside {} add up to more than the call's own time, "
                             "so the call is counted as a whole and not split by operator. The backend may "
                             "use another clock, or run operators in parallel.",
                             workload->label, formatCount(workload->overruns, "call")));
        }
    }
    if (!coldInLaterDumps.empty()) {
        warn(diagnostics, "cold-first-run",
             fmt::format("A later ETDump also starts with a slow first run ({}), and skipping warm-up "
                         "affects only the first ETDump.",
                         namedBlocks(coldInLaterDumps)),
             {.advice = "To leave it out, select the other blocks.",
              .action = Action::LeaveOutRuns,
              .runs = BlockSet(coldInLaterDumps)});
    }
    if (!cold.empty()) {
        warn(diagnostics, "cold-first-run",
             fmt::format("The first run is much slower than the others in {}. It raises the mean times.",
                         fmt::join(cold, ", ")),
             skip);
    }
}

}  // namespace

Remedy skipWarmUp(const Profile& profile, const RunGroup& group) {
    const auto upToFirst = std::ranges::count_if(profile.blocks(), [&](const Block& block) {
        return block.id <= group.runs.front() && block.kind == BlockKind::Run && block.label == group.label;
    });
    return {.advice = "Leave that run out as warm-up.", .action = Action::SkipWarmUp, .skip = upToFirst};
}

Remedy separateRuns(const Profile& profile, const RunGroup& group, const RunSplit& split) {
    const std::string label = unusedSlowLabel(profile, group);
    const BlockSet slow(split.slow);
    return {fmt::format("To get figures for each group, assign '{}={}'.", label, slow.text()),
            Action::SeparateRuns, label, slow};
}

std::vector<Diagnostic> loadingDiagnostics(const Profile& profile, const Filter& filter) {
    Diagnostics diagnostics = profile.catalog().diagnostics;
    if (profile.timeScale().tick || profile.timeScale().clockHz) {
        std::erase_if(diagnostics, [](const Diagnostic& found) { return found.code == "tick-assumed"; });
    }
    // Added here and not while loading, so that the sessions of every release say it.
    for (Diagnostic& found : diagnostics) {
        if (found.code == "program-mismatch") {
            std::string& advice = found.remedy.advice;
            advice += (advice.empty() ? "" : " ") + programCaveat(profile.catalog());
        }
    }
    diagnoseMatches(profile, filter, diagnostics);
    return diagnostics;
}

std::vector<Diagnostic> diagnosticsForComparingTensors(const Profile& profile) {
    Diagnostics diagnostics = loadingDiagnostics(profile);
    std::erase_if(diagnostics, [](const Diagnostic& found) {
        return found.code == "tensor-logging" || found.code == "test-cases-in-order";
    });
    return diagnostics;
}

std::vector<Diagnostic> diagnose(const Profile& profile, const Filter& filter, const Progress& progress) {
    Diagnostics diagnostics = loadingDiagnostics(profile, filter);
    // No filter changes these.
    std::ranges::copy(*lastResult(profile, true, [&] { return diagnosePreservedOps(profile, progress); }),
                      std::back_inserter(diagnostics));
    diagnoseMeans(profile, filter, diagnostics, progress);
    std::ranges::copy(diagnoseTensors(profile, filter), std::back_inserter(diagnostics));
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
    return diagnostics;
}

}  // namespace etscope
