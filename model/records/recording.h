// What a recording's description says: all that etscope knew when it ran a program, and a dump cannot hold.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/columns.h"

namespace etscope {

struct Dump;

// clang-format off
#define ETSCOPE_RECORDING_SETUP(COLUMN) \
    COLUMN(std::string, device, "device", "Its processor or model, and its system. Empty when unknown.") \
    COLUMN(std::string, runner, "runner", "What ran the program: `the executorch wheel`.") \
    COLUMN(std::string, release, "release", "The release of ExecuTorch. Empty when unknown.") \
    COLUMN(std::optional<std::int64_t>, threads, "threads", "The size of the thread pool.")
// clang-format on
struct RecordingSetup {
    ETSCOPE_COLUMNS(ETSCOPE_RECORDING_SETUP)

    bool operator==(const RecordingSetup&) const = default;
};

enum class InputValues { MadeUp, Files, TestCase };

constexpr auto namesOf(InputValues /*unused*/) {
    return std::to_array<std::string_view>({"made-up", "files", "test-case"});
}

// clang-format off
#define ETSCOPE_RUN_INPUTS(COLUMN) \
    COLUMN(std::string, types, "inputs", "The shape and type of each input: `1x8 int64, 1x8 bool`.") \
    COLUMN(InputValues, values, "input_values", "Where their values came from.") \
    COLUMN(std::optional<std::int64_t>, size, "size", "The size that the dynamic dimension was set to.")
// clang-format on
struct RunInputs {
    ETSCOPE_COLUMNS(ETSCOPE_RUN_INPUTS)

    bool operator==(const RunInputs&) const = default;
};

/// Consecutive runs of one method on the same inputs. The warm-up comes first.
struct RunSeries {
    std::string method;
    RunInputs inputs;
    std::int64_t warmUps = 0;
    std::int64_t runs = 0;

    bool operator==(const RunSeries&) const = default;
};

struct DescribedDump {
    /// See fingerprintOf().
    std::string fingerprint;
    std::vector<RunSeries> series;

    std::int64_t runCount() const;
    bool operator==(const DescribedDump&) const = default;
};

struct Recording {
    RecordingSetup setup;
    std::vector<DescribedDump> dumps;
    /// The files that the recording put into its folder, with their checksums. Only these may be replaced.
    std::map<std::string, std::string> files;

    bool operator==(const Recording&) const = default;
};

/// Ties a description to its dump by the times in it, which outlast renaming and packing.
std::string fingerprintOf(const Dump& dump);

}  // namespace etscope
