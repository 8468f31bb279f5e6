// The benchmark's bundles. Each function fills an existing folder with these three files.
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

}  // namespace etscope::bench
