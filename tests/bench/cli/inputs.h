// The benchmark's bundles. Each function fills an existing folder with these three files, or those it needs.
#pragma once

#include <filesystem>

namespace etscope::bench {

constexpr const char* kDumpName = "etdump.etdp";
constexpr const char* kProgramName = "model.pte";
constexpr const char* kRecordName = "etrecord.bin";

/// The source bundle with its runs repeated, each a little longer or shorter, up to `events` events.
void writeLongTrace(const std::filesystem::path& source, std::size_t events,
                    const std::filesystem::path& folder);

/// The source bundle with 4 GB of weights in the record and 2 GB in the program.
void writeHeavyWeights(const std::filesystem::path& source, const std::filesystem::path& folder);

/// A graph of 50,000 nodes: one XNNPACK partition of 10,000 operators, and CPU kernels. Five runs.
void writeLargeGraph(const std::filesystem::path& folder);

/// A program with one delegate call, and runs that each log an event in it under a name of its own.
void writeRenamedEvents(std::size_t runs, const std::filesystem::path& folder);

/// A program of methods with one kernel each, and a load and a run of each.
void writeManyMethods(std::size_t methods, const std::filesystem::path& folder);

/// Dumps of one short run each.
void writeManyDumps(std::size_t dumps, const std::filesystem::path& folder);

/// The source bundle's dump at the start of a buffer of `bytes`.
void writePaddedDump(const std::filesystem::path& source, std::size_t bytes,
                     const std::filesystem::path& folder);

}  // namespace etscope::bench
