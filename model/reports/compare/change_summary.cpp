#include "model/reports/compare/change_summary.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/advice/advice.h"
#include "model/queries/compare/verdict.h"
#include "model/queries/weights/stored_weights.h"
#include "model/reports/compare/compare_bytes.h"
#include "model/reports/compare/comparison_table.h"

namespace etscope {
namespace {

std::string byteChangeSentence(std::string_view what, std::int64_t before, std::int64_t after) {
    if (before == after) {
        return fmt::format("{} stays at {}.", what, formatBytes(after));
    }
    return fmt::format(
        "{} goes from {} to {}{}.", what, formatBytes(before), formatBytes(after),
        before > 0
            ? " (" + formatChange(static_cast<double>(after - before) / static_cast<double>(before)) + ")"
            : "");
}

bool keepsWeightsOutside(const Profile& profile) {
    return std::ranges::count(storedWeights(profile), kExternalPart, &StoredWeight::part) > 0;
}

}  // namespace

std::string describeTotalChange(const MethodPair& pair, const TimeScale& scale, const Progress& progress) {
    const std::optional<double> change = pair.change();
    if (!change) {
        return describe(pair, scale);
    }
    const Table total = comparisonTable({.methods = {pair}, .scale = scale}, CompareLevel::Methods, {},
                                        kMinimumMethodChange, progress);
    const Cell& significant = total.cell(total.rows.at(0), "significant");
    const std::string times = fmt::format(
        "{} → {}, the medians of {} and {}", formatDuration(pair.base.medianRun(), scale),
        formatDuration(pair.next.medianRun(), scale), formatCount(std::ssize(pair.base.workload->runs)),
        formatCount(std::ssize(pair.next.workload->runs), "run"));
    if (significant == Cell(false) || *change == 0) {
        return fmt::format("{} has not changed significantly ({}): {}.", pair.label, formatChange(*change),
                           times);
    }
    return fmt::format("{} {} {} {} time: {}.{}", pair.label, significant == Cell(true) ? "takes" : "took",
                       formatShare(std::abs(*change)), *change < 0 ? "less" : "more", times,
                       significant == Cell(true) ? ""
                       : pair.noisy()            ? " The runs are too noisy to tell whether it changed."
                                                 : " There are too few runs to tell whether it changed.");
}

std::string describeByteChanges(const Profile& base, const Profile& next, const Filter& filter,
                                const Progress& progress) {
    if (!base.catalog().has(FileKind::Program) || !next.catalog().has(FileKind::Program)) {
        return {};
    }
    const bool outside = keepsWeightsOutside(base) || keepsWeightsOutside(next);
    std::string text = byteChangeSentence(outside ? "The program with its external weights" : "The program",
                                          modelBytes(base), modelBytes(next));
    const std::string method = filter.method.value_or("").substr(0, filter.method.value_or("").find(':'));
    if (base.catalog().knownMethod(method) && next.catalog().knownMethod(method)) {
        const Table arenas = compareBytes(base, next, ByteLevel::Memory, {.method = method},
                                          DifferenceOrder::Change, progress);
        const auto total = [&](std::string_view column) {
            constexpr double kBeyondAnyMemory = 1e18;
            double bytes = 0;
            for (const Row& row : arenas.rows) {
                bytes += numberIn(arenas.cell(row, column)).value_or(0);
            }
            return static_cast<std::int64_t>(std::clamp(bytes, 0.0, kBeyondAnyMemory));
        };
        text += ' ' + byteChangeSentence("Planned memory", total("base_bytes"), total("new_bytes"));
    }
    return text;
}

Table largestChanges(const Comparison& comparison, const MethodPair& pair, const Progress& progress) {
    constexpr int kMostEachWay = 3;
    constexpr double kLeastOfRun = 0.005;
    if (!pair.complete()) {
        return {};
    }
    const bool byModule =
        pair.base.catalog->has(FileKind::Record) && pair.next.catalog->has(FileKind::Record);
    Table table = comparisonTable(
        {.methods = {pair}, .scale = comparison.scale, .selectsInBase = comparison.selectsInBase},
        byModule ? CompareLevel::Modules : CompareLevel::OpTypes, {.foldRepeats = true}, kMinimumPartChange,
        progress, DifferenceOrder::Change);
    const double least = kLeastOfRun * std::min(pair.base.medianRun(), pair.next.medianRun()).count;
    std::array<int, 2> taken{};
    std::vector<Row> kept;
    for (Row& row : table.rows) {
        const double difference = numberIn(table.cell(row, "delta")).value_or(0);
        if (table.cell(row, "significant") != Cell(false) && std::abs(difference) > least &&
            taken[difference > 0 ? 1 : 0]++ < kMostEachWay) {
            kept.push_back(std::move(row));
        }
    }
    table.rows = std::move(kept);
    return table;
}

AdviceChanges adviceChanges(const Profile& base, const Profile& next, const MethodPair& pair,
                            const Progress& progress) {
    const auto differs = [&](FileKind kind) { return base.catalog().has(kind) != next.catalog().has(kind); };
    if (!pair.complete() || differs(FileKind::Program) || differs(FileKind::Record)) {
        return {};
    }
    const std::vector<Advice> before = adviceFor(base, *pair.base.workload, progress);
    const std::vector<Advice> after = adviceFor(next, *pair.next.workload, progress);
    // An old session lists no weights, so it cannot have advice on them.
    const bool knowsWeights = !storedWeights(base).empty() && !storedWeights(next).empty();
    const auto onlyIn = [&](const std::vector<Advice>& side, const std::vector<Advice>& other) {
        std::vector<std::string> titles;
        for (const Advice& advice : side) {
            const bool isOnBuild =
                !advice.operators.empty() || (advice.code == "duplicate-weights" && knowsWeights);
            if (isOnBuild && std::ranges::count(other, advice.cause, &Advice::cause) == 0) {
                titles.push_back(advice.title);
            }
        }
        return titles;
    };
    return {onlyIn(before, after), onlyIn(after, before)};
}

}  // namespace etscope
