// What the descriptions of recordings say about the chosen runs.
#pragma once

#include <string>
#include <vector>

#include "model/queries/filter.h"
#include "model/records/recording.h"
#include "model/store/block.h"

namespace etscope {

class Profile;

/// The runs of one dump that share a label and their inputs.
struct RecordedSeries {
    std::string label;
    /// The method that was called, whatever the runs are labelled.
    std::string method;
    FileId file;
    RecordingSetup setup;
    RunInputs inputs;
    std::int64_t warmUps = 0;
    /// Of the chosen runs. Never empty.
    std::vector<Ticks> totals;
};

/// In the order in which they ran.
std::vector<RecordedSeries> recordedSeries(const Profile& profile, const Filter& filter);
std::vector<RecordedSeries> recordedSeriesOf(const Profile& profile, const RunGroup& group);

/// Whether warm-up came before the group's first run, which therefore was not cold.
bool followsWarmUp(const Profile& profile, const RunGroup& group);

/// `on Pixel 8 (Linux aarch64) with executor_runner over adb and 4 threads`.
std::string describeSetup(const RecordingSetup& setup);
/// `1x8 int64, made up`.
std::string describeInputs(const RunInputs& inputs);
/// Sentences on how the group's runs were recorded. Empty when nothing is known.
std::string describeRecording(const Profile& profile, const RunGroup& group);

/// The series of one method of a dump at two sizes or more, smallest first.
using SizeCurve = std::vector<RecordedSeries>;
/// Each size is a group of its own, so a filter's method chooses the curves that pass through that group.
std::vector<SizeCurve> sizeCurves(const Profile& profile, const Filter& filter);

}  // namespace etscope
