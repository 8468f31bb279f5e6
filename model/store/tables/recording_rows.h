#pragma once

#include "model/records/recording.h"
#include "model/store/ids.h"

namespace etscope {

// clang-format off
#define ETSCOPE_RECORDING_ROW(COLUMN) \
    COLUMN(FileId, file, "file_id", "The ETDump.") \
    COLUMN(RecordingSetup, setup, "", "")
// clang-format on
struct RecordingRow {
    ETSCOPE_COLUMNS(ETSCOPE_RECORDING_ROW)
    static constexpr TableInfo kTable{.name = "et_recording", .row = "an ETDump that etscope recorded"};
};

// clang-format off
#define ETSCOPE_RECORDED_RUN_ROW(COLUMN) \
    COLUMN(BlockId, block, "block", "The run.") \
    COLUMN(std::string, method, "method", "The method that was called.") \
    COLUMN(RunInputs, inputs, "", "")
// clang-format on
struct RecordedRunRow {
    ETSCOPE_COLUMNS(ETSCOPE_RECORDED_RUN_ROW)
    static constexpr TableInfo kTable{.name = "et_recorded_run",
                                      .row = "a run in an ETDump that etscope recorded, warm-up included"};
};

}  // namespace etscope
