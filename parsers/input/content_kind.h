// What a file is, judged by its first bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/base/bytes.h"

namespace etscope {

enum class ContentKind {
    Dump,
    /// A .pte or a .bpte.
    Program,
    Record,
    /// A .ptd.
    TensorData,
    /// It has no signature, so it is known by its name.
    DebugBuffer,
    /// An SQLite database, which may be a saved session.
    Session,
    /// A record or a bundle, or neither: its directory tells.
    Zip,
    Gzip,
    /// It may hold dumps as base64.
    Text,
    /// Text with a partitioner's reasons in it.
    PartitionerLog,
    /// What etscope writes beside the dumps that it records.
    Description,
    /// The zip that the Python package writes for a check of accuracy.
    EagerResults,
    Foreign,
};

/// The first entry of such a zip.
constexpr std::string_view kEagerHeaderEntry = "etscope_eager.json";

/// How much of a file the functions below want to see.
constexpr std::size_t kHeadBytes = 4096;

/// Never Record or PartitionerLog, which are a Zip and Text until they have been read. `name` has no folder.
ContentKind kindOf(Bytes head, std::string_view name);

/// Allows for UTF-16 and for the noise that a serial line picks up when the board resets.
bool looksLikeText(Bytes head);

/// A serial line that is held low, as while a board is flashed, reads as zeros. Drops at most 16 MiB.
Bytes withoutLeadingZeros(Bytes bytes);

/// What a Foreign file is, and what to do about it.
std::string describeForeign(Bytes head);

/// Whether a zip's first entry is one that records have.
bool startsLikeRecord(Bytes head);

}  // namespace etscope
