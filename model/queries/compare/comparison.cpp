#include "model/queries/compare/comparison.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/compare/caveats.h"
#include "model/queries/findings/diagnose.h"

namespace etscope {
namespace {

/// The base's scale, showing a unit that both sides reach.
TimeScale commonScale(TimeScale base, const TimeScale& next) {
    if (next.canConvertTo(base.displayUnit())) {
        return base;
    }
    if (!base.canConvertTo(next.displayUnit())) {
        const std::string_view side = base.displayUnit() == TimeUnit::Cycles ? "base" : "new";
        throw ActionNeeded(
            fmt::format("the {} build is timed in cycles, and the other build in units of time", side),
            {"give its clock rate", Action::GiveClockRate, std::string(side)});
    }
    base.unit = next.displayUnit();
    return base;
}

std::vector<ComparedMethod> timedMethods(const Profile& profile, Filter filter, std::string_view side,
                                         double tick, const Progress& progress) {
    // Chosen here, so that the error says which side lacks the method.
    const std::optional<std::string> wanted = std::exchange(filter.method, std::nullopt);
    std::vector<ComparedMethod> methods;
    for (const auto& workload : measure(profile, filter, progress)) {
        if (!workload->runs.empty() && (!wanted || workload->label == wanted)) {
            methods.push_back({profile.sharedCatalog(), workload, tick, noiseOf(profile, *workload)});
            methods.back().recorded = recordedSeriesOf(profile, *workload);
        }
    }
    if (methods.empty()) {
        throw Error(fmt::format("the {} build has no runs{} to compare; {}", side,
                                wanted ? " of " + *wanted : "",
                                profile.catalog().has(FileKind::Dump) ? "check the choice of method and runs"
                                                                      : "add its ETDump"));
    }
    return methods;
}

std::vector<MethodPair> pairMethods(const std::vector<ComparedMethod>& base,
                                    const std::vector<ComparedMethod>& next) {
    const auto unnamed = [](const ComparedMethod& side) {
        return side.workload->method == kUnknownMethod && side.workload->label.starts_with("method ");
    };
    if (base.size() == 1 && next.size() == 1 && (unnamed(base[0]) || unnamed(next[0]))) {
        return {{(unnamed(next[0]) ? base : next)[0].workload->label, base[0], next[0]}};
    }
    std::vector<MethodPair> pairs;
    pairs.reserve(base.size() + next.size());
    for (const ComparedMethod& method : base) {
        pairs.push_back({.label = method.workload->label, .base = method});
    }
    for (const ComparedMethod& method : next) {
        const auto pair = std::ranges::find(pairs, method.workload->label, &MethodPair::label);
        if (pair != pairs.end() && !pair->next.workload) {
            pair->next = method;
        } else {
            pairs.push_back({.label = method.workload->label, .next = method});
        }
    }
    return pairs;
}

void addOwnWarnings(const Profile& profile, const Filter& filter, std::string_view side,
                    std::vector<Diagnostic>& diagnostics, const Progress& progress) {
    for (Diagnostic& found : diagnose(profile, filter, progress)) {
        // A cold run bends means, not medians. Noise has a caveat of its own.
        if (found.severity != Severity::Info && found.code != "cold-first-run" &&
            found.code != "noisy-runs") {
            found.cause = fmt::format("In the {} build: {}", side, found.cause);
            diagnostics.push_back(std::move(found));
        }
    }
}

}  // namespace

FractionalTicks ComparedMethod::medianOf(std::span<const Ticks> times) const {
    return {median(times).count * tick};
}

std::vector<double> ComparedMethod::samplesOf(std::span<const Ticks> times) const {
    std::vector<double> samples;
    samples.reserve(times.size());
    for (const Ticks time : times) {
        samples.push_back(fractional(time).count * tick);
    }
    return samples;
}

std::optional<double> MethodPair::change() const {
    if (!complete()) {
        return std::nullopt;
    }
    const double before = base.medianRun().count;
    const double after = next.medianRun().count;
    return before > 0 && after > 0 ? std::optional((after - before) / before) : std::nullopt;
}

Comparison compareProfiles(const Profile& base, const Filter& baseRuns, const Profile& next,
                           const Filter& nextRuns, const Progress& progress) {
    Comparison comparison{.scale = commonScale(base.timeScale(), next.timeScale())};
    const TimeUnit unit = comparison.scale.displayUnit();
    const double nextTick = next.timeScale().convert({1}, unit) / base.timeScale().convert({1}, unit);
    const std::vector<ComparedMethod> before = timedMethods(base, baseRuns, "base", 1, progress);
    comparison.methods = pairMethods(before, timedMethods(next, nextRuns, "new", nextTick, progress));
    comparison.diagnostics = caveatsOf(comparison);
    addOwnWarnings(base, baseRuns, "base", comparison.diagnostics, progress);
    addOwnWarnings(next, nextRuns, "new", comparison.diagnostics, progress);
    return comparison;
}

std::string describe(const MethodPair& pair, const TimeScale& scale) {
    const auto time = [&](const ComparedMethod& side) { return formatDuration(side.medianRun(), scale); };
    if (!pair.complete()) {
        return pair.base.workload ? fmt::format("{}: removed, took {}", pair.label, time(pair.base))
                                  : fmt::format("{}: added, takes {}", pair.label, time(pair.next));
    }
    const std::optional<double> change = pair.change();
    return fmt::format("{}: {} → {}{}, {} and {}{}", pair.label, time(pair.base), time(pair.next),
                       change ? " (" + formatChange(*change) + ")" : "",
                       formatCount(std::ssize(pair.base.workload->runs)),
                       formatCount(std::ssize(pair.next.workload->runs), "run"),
                       pair.noisy() ? "; too noisy to tell whether it changed" : "");
}

std::vector<MethodPair> slowerThan(const Comparison& comparison, double limit) {
    const auto& methods = comparison.methods;
    if (std::ranges::none_of(methods, [](const MethodPair& pair) { return pair.change().has_value(); })) {
        throw ActionNeeded(
            "no method was timed in both builds, so the limit cannot be checked",
            {"add each build's .pte, or say which method the runs belong to", Action::NameRunsOfBothSides});
    }
    const auto removed =
        std::ranges::find_if(methods, [](const MethodPair& pair) { return !pair.next.workload; });
    const auto added =
        std::ranges::find_if(methods, [](const MethodPair& pair) { return !pair.base.workload; });
    if (removed != methods.end() && added != methods.end()) {
        throw ActionNeeded(
            fmt::format(
                "{} ran only in the base build and {} only in the new one, so a slow-down could go unnoticed",
                removed->label, added->label),
            {"if they are the same method, give them one name; otherwise choose a method",
             Action::PairMethods});
    }
    std::vector<MethodPair> slower;
    std::ranges::copy_if(methods, std::back_inserter(slower),
                         [&](const MethodPair& pair) { return pair.change() > limit; });
    return slower;
}

std::vector<BlockId> failedRuns(const Profile& profile, const Filter& filter) {
    const auto methodOf = [](std::string_view label) { return label.substr(0, label.find(':')); };
    std::vector<BlockId> failed = chosenBlocks(profile, {.runs = filter.runs});
    std::erase_if(failed, [&](BlockId id) {
        const Block& block = profile.blocks()[id];
        return block.kind != BlockKind::Failed ||
               (filter.method && profile.catalog().methods[block.method].kind == MethodKind::Known &&
                methodOf(block.label) != methodOf(*filter.method));
    });
    return failed;
}

}  // namespace etscope
