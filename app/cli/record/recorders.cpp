// The steps that both recorders take.
#include "app/cli/record/recorders.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/cli/record/whole_files.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/dump/dump_split.h"

namespace etscope {

void reportSeries(const RecordingJob& job, std::size_t series, std::int64_t done) {
    const RunSeries& running = job.plan[series].description;
    const double part = static_cast<double>(done) / static_cast<double>(running.warmUps + running.runs);
    job.progress.report(
        fmt::format("Running {}{}", printable(running.method),
                    running.inputs.size ? fmt::format(" at size {}", *running.inputs.size) : ""),
        (static_cast<double>(series) + part) / static_cast<double>(job.plan.size()));
}

Dump readRecordedDump(const std::filesystem::path& path, DescribedDump& description,
                      std::string_view runtime) try {
    const std::string bytes = std::filesystem::exists(path) ? readFileContent(path) : "";
    if (bytes.empty()) {
        throw Error(
            fmt::format("{} ran, but wrote no ETDump; use a runtime that was built with "
                        "-DEXECUTORCH_ENABLE_EVENT_TRACER=ON",
                        runtime));
    }
    const DumpInFile found = splitDumps(asBytes(bytes), Progress()).front();
    Dump dump = parseDump(found.restored.empty() ? found.bytes : asBytes(found.restored), Progress());
    const auto runs = std::ranges::count(dump.blocks, "Execute", &DumpBlock::name);
    if (runs != description.runCount()) {
        throw Error(
            fmt::format("{} was asked for {}, but its ETDump holds {}; rebuild the runner and all of its "
                        "libraries with -DEXECUTORCH_ENABLE_EVENT_TRACER=ON",
                        runtime, formatCount(description.runCount(), "run"), runs));
    }
    description.fingerprint = fingerprintOf(dump);
    return dump;
} catch (const FormatError& error) {
    throw Error(fmt::format("{} wrote an ETDump that cannot be read: {}", runtime, error.what()));
}

}  // namespace etscope
