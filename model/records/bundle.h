// records holds what the input files say, as plain structs, and pure functions of those. The parsers fill
// them and loading reads them, so neither needs to know the other's business. Nothing here is matched or
// attributed yet: the files of a Bundle may come from different exports. A parser has checked that each id
// points to something, and the code here relies on that.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/ticks.h"
#include "model/records/diagnostic.h"
#include "model/records/dump.h"
#include "model/records/eager_results.h"
#include "model/records/export_record.h"
#include "model/records/partitioners/partitioner_log.h"
#include "model/records/program.h"
#include "model/records/read_again.h"
#include "model/records/recording.h"
#include "model/records/weight_file.h"

namespace etscope {

template <typename Content>
struct Input {
    /// The file on disk; for an entry of a zip, the zip.
    std::string path;
    /// How messages name it: `model.pte`, `bundle.zip/model.pte`.
    std::string name;
    Content content;
    /// Keeps alive the bytes that `content` points into.
    std::shared_ptr<const void> owner;
    /// Throws Error if those bytes have changed with their file.
    std::function<void()> requireUnchanged = [] {};
    /// Set where `owner` is. It works after this has gone.
    ReadAgain readAgain;
};

struct Bundle {
    std::vector<Input<Dump>> dumps;
    std::optional<Input<Program>> program;
    std::optional<Input<ExportRecord>> record;
    /// The raw bytes of logged tensors.
    std::optional<Input<Bytes>> debugBuffer;
    /// The record's reference outputs, read only when a dump has logged values.
    References recordedReferences;
    std::vector<Input<WeightFile>> weightFiles;
    std::vector<Input<PartitionerLog>> partitionerLogs;
    std::vector<Input<Recording>> recordings;
    /// What a console log says that a tick is.
    std::optional<TimeUnit> statedTick;
    std::vector<Diagnostic> diagnostics;
    /// Every file on disk that was taken for an input, even if it was then passed over.
    std::vector<std::string> inputPaths;
    /// Only those that were made with `program`.
    std::optional<Input<std::vector<EagerMethod>>> eagerResults;
};

}  // namespace etscope
