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

}  // namespace etscope::limits
