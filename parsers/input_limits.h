// What etscope refuses to open. Each limit is well above real use; docs/inputs.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace etscope::limits {

constexpr std::size_t kMiB = std::size_t{1} << 20;

/// FlatBuffers offsets are signed 32-bit numbers.
constexpr std::size_t kDumpBytes = 2048 * kMiB - 16;
/// A dump of the largest size holds about 30 million.
constexpr std::size_t kEvents = 32'000'000;
constexpr std::size_t kBlocks = 2'000'000;
/// Events that differ in name, instruction or delegate id.
constexpr std::size_t kDistinctEvents = 500'000;
/// Names, ids and metadata that are kept after reading a dump.
constexpr std::size_t kDumpTextBytes = 128 * kMiB;
/// Descriptions of logged tensors and allocations, about half a million. Later ones are left out.
constexpr std::size_t kLoggedEventBytes = 128 * kMiB;

/// Files in one folder, and dumps opened together.
constexpr std::size_t kFolderEntries = 100'000;
constexpr std::size_t kDumps = 10'000;
/// Padding after a dump that is searched for another dump.
constexpr std::size_t kSearchedPaddingBytes = kMiB;
/// Folders within folders at the top of a zip.
constexpr std::size_t kZipFolderDepth = 32;
/// Text that is searched for dumps.
constexpr std::size_t kLogBytes = 256 * kMiB;
/// Reasons in one log of a partitioner.
constexpr std::size_t kLoggedRefusals = 1'000'000;
/// A zip or gzip among other files is looked into only up to this size, unless its start shows it is ours.
constexpr std::size_t kStrayArchiveBytes = 32 * kMiB;

/// All that one load unpacks from zips, gzips and pipes.
constexpr std::uint64_t kUnpackedBytes = std::uint64_t{16} << 30;
/// Beyond kFreelyUnpackedBytes, data may grow by this factor. Real dumps grow about ninefold, bombs
/// 1,000-fold.
constexpr std::uint64_t kInflationRatio = 400;
constexpr std::uint64_t kFreelyUnpackedBytes = 128 * kMiB;
/// What is unpacked beyond this goes to temporary files.
constexpr std::size_t kUnpackedInMemoryBytes = 32 * kMiB;

}  // namespace etscope::limits
