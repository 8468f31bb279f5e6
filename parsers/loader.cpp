#include "parsers/loader.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <new>
#include <utility>

#include "model/base/task.h"
#include "model/loading/build_profile.h"
#include "model/loading/debug_buffer.h"
#include "model/loading/session/open_session.h"
#include "parsers/backends/registry.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/eager/eager_parser.h"
#include "parsers/input/discovery.h"
#include "parsers/input/read_again.h"
#include "parsers/input/selection.h"
#include "parsers/input/storage/watched_file.h"
#include "parsers/pickle/references.h"
#include "parsers/program/program_parser.h"
#include "parsers/program/weight_file_parser.h"
#include "parsers/record/record_parser.h"
#include "parsers/recording/description.h"
#include "parsers/refusals/partitioner_log_parser.h"

namespace etscope {
namespace {

/// Adds the file's name to what `parse` gives or throws.
template <typename Parse>
auto parseInput(const InputFile& file, Parse parse) -> Input<decltype(parse(Bytes()))> try {
    return {file.origin.path, file.origin.shortName(), parse(file.content.bytes)};
} catch (...) {
    throw file.origin.error(describeReadFailure());
}

/// The same for a result that points into the file's bytes.
template <typename Parse>
auto parseInPlace(const InputFile& file, Parse parse) {
    auto input = parseInput(file, parse);
    input.owner = file.content.owner;
    input.readAgain = readerOf(file);
    if (const std::shared_ptr<const WatchedFile>& source = file.content.source) {
        input.requireUnchanged = [source] { source->requireUnchanged(); };
    }
    return input;
}

/// Parses the record on another thread. Only the loading thread talks to the caller's listener.
class RecordJob {
public:
    explicit RecordJob(const InputFile& file)
        : progress_([this](std::string_view, double fraction) { fraction_ = fraction; }),
          result_(startTask([this, &file] {
              return parseInput(file, [this](Bytes bytes) { return parseRecord(bytes, progress_); });
          })) {}
    /// When another file fails, nobody waits for the rest of this one.
    ~RecordJob() { progress_.cancel(); }
    RecordJob(const RecordJob&) = delete;
    RecordJob& operator=(const RecordJob&) = delete;

    Input<ExportRecord> finish(const Progress& progress) {
        while (result_.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout) {
            progress.report("Reading the ETRecord", fraction_);
        }
        return result_.get();
    }

private:
    std::atomic<double> fraction_ = 0;
    Progress progress_;
    std::future<Input<ExportRecord>> result_;
};

/// One after another, since each uses all cores. Each file is let go of as soon as it has been read.
std::vector<Input<Dump>> parseDumps(std::vector<InputFile> files, const Progress& progress) {
    std::vector<Input<Dump>> dumps;
    for (InputFile& file : files) {
        const Progress share([&](std::string_view stage, double fraction) {
            progress.report(
                stage, (static_cast<double>(dumps.size()) + fraction) / static_cast<double>(files.size()));
        });
        dumps.push_back(parseInput(file, [&](Bytes bytes) { return parseDump(bytes, share); }));
        file.content = {};
    }
    return dumps;
}

/// Times can be shown without reasons, descriptions, weights and references, so these stop nothing.
void parseExtras(const SelectedFiles& files, Bundle& bundle, const Progress& progress) {
    for (const InputFile& file : files.partitionerLogs) {
        try {
            PartitionerLog log = parsePartitionerLog(file.content.bytes, progress);
            bundle.partitionerLogs.push_back({file.origin.path, file.origin.shortName(), std::move(log)});
        } catch (const FormatError& error) {
            bundle.diagnostics.push_back(file.origin.skipped(Severity::Warning, error.what()));
        }
    }
    for (const InputFile& file : files.descriptions) {
        try {
            Recording recording = parseRecordingDescription(file.content.bytes);
            bundle.recordings.push_back({file.origin.path, file.origin.shortName(), std::move(recording)});
        } catch (const FormatError& error) {
            bundle.diagnostics.push_back(file.origin.skipped(Severity::Warning, error.what()));
        }
    }
    for (const InputFile& file : files.tensorData) {
        try {
            WeightFile weights = parseWeightFile(file.content.bytes);
            bundle.weightFiles.push_back(parseInPlace(file, [&](Bytes) { return std::move(weights); }));
        } catch (const FormatError& error) {
            bundle.diagnostics.push_back(file.origin.skipped(Severity::Warning, error.what()));
        }
    }
    const auto logsValues = [](const Input<Dump>& dump) { return !dump.content.logged.values.empty(); };
    if (!files.record || std::ranges::none_of(bundle.dumps, logsValues)) {
        return;
    }
    try {
        bundle.recordedReferences = readRecordedReferences(files.record->content.bytes);
    } catch (const FormatError& error) {
        bundle.diagnostics.push_back({Severity::Warning,
                                      "references-unread",
                                      "The reference outputs in " + files.record->origin.shortName() +
                                          " are not used: " + error.what() + ".",
                                      {"Open the .bpte, which holds them too."},
                                      files.record->origin.path});
    }
}

/// Nor does a check of accuracy matter to them.
void parseEagerFiles(const SelectedFiles& files, Bundle& bundle, const Progress& progress) {
    for (const InputFile& file : files.eagerResults) {
        try {
            if (!files.program || bundle.eagerResults) {
                throw FormatError(
                    files.program
                        ? "another file of eager PyTorch results is already open; open one at a time"
                        : "eager PyTorch results cannot be compared without their program; open the .pte "
                          "too");
            }
            auto methods = parseEagerResults(file.content.bytes, files.program->content.bytes, progress);
            bundle.eagerResults = parseInput(file, [&](Bytes) { return std::move(methods); });
        } catch (const FormatError& error) {
            bundle.diagnostics.push_back(file.origin.skipped(Severity::Warning, error.what()));
        }
    }
}

Bundle parseFiles(Discovery found, const LoadRequest& request, const Progress& progress) {
    SelectedFiles files = selectFiles(found.files, request.chosen);
    found.files.clear();
    Bundle bundle{.statedTick = found.statedTick, .diagnostics = std::move(found.diagnostics)};
    bundle.inputPaths = std::move(found.inputPaths);
    bundle.diagnostics.insert(bundle.diagnostics.end(), files.diagnostics.begin(), files.diagnostics.end());
    if (found.statedTick && found.dumpsStatingTick < files.dumps.size()) {
        bundle.diagnostics.push_back(
            {Severity::Warning,
             "mixed-ticks",
             "A console log states the unit of its timestamps, and that unit is applied to all open ETDumps.",
             {"If one of them uses a different unit, open it separately."}});
    }

    std::optional<RecordJob> record;
    if (files.record) {
        record.emplace(*files.record);
    }
    // The record takes longest, so the other files leave it a core.
    bundle.dumps = parseDumps(std::move(files.dumps), progress);
    if (files.program) {
        bundle.program = parseInPlace(*files.program, parseProgram);
    }
    if (record) {
        bundle.record = record->finish(progress);
    }
    if (files.debugBuffer) {
        bundle.debugBuffer = parseInPlace(*files.debugBuffer, [](Bytes bytes) { return bytes; });
    }
    parseExtras(files, bundle, progress);
    parseEagerFiles(files, bundle, progress);
    return bundle;
}

/// Null unless the files are one session, alone or with the debug buffer that it does not hold.
std::unique_ptr<Profile> openLoneSession(const std::vector<InputFile>& files, const Progress& progress) {
    const auto session = std::ranges::find(files, ContentKind::Session, &InputFile::kind);
    const auto buffer = std::ranges::find(files, ContentKind::DebugBuffer, &InputFile::kind);
    const bool hasBuffer = buffer != files.end();
    if (session == files.end() || files.size() != (hasBuffer ? 2 : 1)) {
        return nullptr;
    }
    const auto open = [&](Bytes bytes) {
        return openSession({bytes, session->origin.path, hasBuffer ? buffer->origin.path : ""}, progress);
    };
    std::unique_ptr<Profile> profile = parseInput(*session, open).content;
    if (hasBuffer) {
        attachDebugBuffer(*profile, parseInPlace(*buffer, [](Bytes bytes) { return bytes; }));
    }
    return profile;
}

/// Finds the files and hands them to `read`. If one has changed meanwhile, says so in place of what `read`
/// gave or threw.
template <typename Read>
auto readUnchanged(const LoadRequest& request, const Progress& progress, Read read) {
    Discovery found = discoverFiles(request, progress);
    std::vector<std::shared_ptr<const WatchedFile>> sources;
    for (const InputFile& file : found.files) {
        if (file.content.source) {
            sources.push_back(file.content.source);
        }
    }
    const auto requireUnchanged = [&] { std::ranges::for_each(sources, &WatchedFile::requireUnchanged); };
    try {
        auto result = read(std::move(found));
        requireUnchanged();
        return result;
    } catch (...) {
        progress.stopIfCancelled();
        requireUnchanged();
        throw;
    }
}

}  // namespace

Bundle readBundle(const LoadRequest& request, const Progress& progress) {
    return readUnchanged(request, progress,
                         [&](Discovery found) { return parseFiles(std::move(found), request, progress); });
}

std::unique_ptr<Profile> loadProfile(const LoadRequest& request, const Progress& progress) try {
    return readUnchanged(request, progress, [&](Discovery found) {
        if (std::unique_ptr<Profile> session = openLoneSession(found.files, progress)) {
            return session;
        }
        return buildProfile(parseFiles(std::move(found), request, progress), allBackends(), progress);
    });
} catch (const std::bad_alloc&) {
    throw Origin{.path = request.paths.front().string()}.error(describeReadFailure());
}

}  // namespace etscope
