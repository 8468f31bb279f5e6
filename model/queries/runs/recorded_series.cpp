#include "model/queries/runs/recorded_series.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/queries/time/workload.h"
#include "model/store/rows.h"
#include "model/store/tables/recording_rows.h"

namespace etscope {
namespace {

/// `chosen` is in ascending order.
std::vector<RecordedSeries> seriesAmong(const Profile& profile, const std::vector<BlockId>& chosen) {
    std::map<FileId, RecordingSetup> setups;
    for (const RecordingRow& row : selectRows<RecordingRow>(profile.database())) {
        setups[row.file] = row.setup;
    }
    std::vector<RecordedSeries> all;
    for (const RecordedRunRow& row : selectRows<RecordedRunRow>(profile.database(), "ORDER BY block")) {
        if (!profile.blocks().contains(row.block)) {
            throw FormatError("its table et_recorded_run contradicts the other tables");
        }
        const Block& block = profile.blocks()[row.block];
        const auto found = std::find_if(all.rbegin(), all.rend(), [&](const RecordedSeries& series) {
            return series.file == block.file && series.label == block.label && series.inputs == row.inputs;
        });
        RecordedSeries& series = found != all.rend()
                                     ? *found
                                     : all.emplace_back(RecordedSeries{block.label, row.method, block.file,
                                                                       setups[block.file], row.inputs});
        if (block.kind == BlockKind::WarmUp) {
            ++series.warmUps;
        } else if (block.kind == BlockKind::Run && std::ranges::binary_search(chosen, block.id)) {
            series.totals.push_back(*block.total);
        }
    }
    std::erase_if(all, [](const RecordedSeries& series) { return series.totals.empty(); });
    return all;
}

}  // namespace

std::vector<RecordedSeries> recordedSeries(const Profile& profile, const Filter& filter) {
    return profile.catalog().has(FileKind::Description) ? seriesAmong(profile, chosenBlocks(profile, filter))
                                                        : std::vector<RecordedSeries>();
}

std::vector<RecordedSeries> recordedSeriesOf(const Profile& profile, const RunGroup& group) {
    return profile.catalog().has(FileKind::Description) ? seriesAmong(profile, group.runs)
                                                        : std::vector<RecordedSeries>();
}

bool followsWarmUp(const Profile& profile, const RunGroup& group) {
    for (auto at = group.runs.empty() ? -1 : group.runs.front().value() - 1; at >= 0; --at) {
        if (const BlockKind kind = profile.blocks()[BlockId(at)].kind; kind != BlockKind::Run) {
            return kind == BlockKind::WarmUp;
        }
    }
    return false;
}

std::string describeSetup(const RecordingSetup& setup) {
    return fmt::format(
        "on {} with {}{} and {}", setup.device.empty() ? "an unknown device" : setup.device,
        setup.runner.empty() ? "an unknown runtime" : setup.runner,
        setup.release.empty() ? "" : ' ' + setup.release,
        setup.threads ? formatCount(*setup.threads, "thread") : "its default number of threads");
}

std::string describeInputs(const RunInputs& inputs) {
    if (inputs.types.empty()) {
        return "none";
    }
    return inputs.types + (inputs.values == InputValues::MadeUp  ? ", with made-up values"
                           : inputs.values == InputValues::Files ? ", from files"
                                                                 : ", from the first test case");
}

std::string describeRecording(const Profile& profile, const RunGroup& group) {
    std::vector<std::string> sentences;
    std::int64_t undescribed = std::ssize(group.runs);
    for (const RecordedSeries& series : recordedSeriesOf(profile, group)) {
        undescribed -= std::ssize(series.totals);
        const std::string warmUp =
            series.warmUps > 0 ? ", after " + formatCount(series.warmUps, "warm-up run") : "";
        const std::string text = fmt::format("Recorded {}{}. Inputs: {}.", describeSetup(series.setup),
                                             warmUp, describeInputs(series.inputs));
        if (std::ranges::count(sentences, text) == 0) {
            sentences.push_back(text);
        }
    }
    if (!sentences.empty() && undescribed > 0) {
        sentences.push_back(fmt::format("The device and inputs of the other {} are not known.",
                                        formatCount(undescribed, "run")));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::vector<SizeCurve> sizeCurves(const Profile& profile, const Filter& filter) {
    std::map<std::pair<FileId, std::string>, SizeCurve> byMethod;
    for (const RecordedSeries& series : recordedSeries(profile, {.skip = filter.skip, .runs = filter.runs})) {
        if (series.inputs.size) {
            byMethod[{series.file, series.method}].push_back(series);
        }
    }
    std::vector<SizeCurve> curves;
    for (auto& [key, curve] : byMethod) {
        std::ranges::stable_sort(curve, {}, [](const RecordedSeries& series) { return series.inputs.size; });
        if (curve.front().inputs.size != curve.back().inputs.size &&
            (!filter.method || std::ranges::count(curve, *filter.method, &RecordedSeries::label) > 0)) {
            curves.push_back(std::move(curve));
        }
    }
    return curves;
}

}  // namespace etscope
