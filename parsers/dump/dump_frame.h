// The outside of a dump: its identifier, its size prefix, and what damage on the way looks like.
#pragma once

#include <cstddef>
#include <optional>

#include "model/base/bytes.h"
#include "model/base/error.h"

namespace etscope {

struct DumpFrame {
    /// With the size prefix, from which alignment counts, and without any padding after the dump.
    Bytes bytes;
    /// Where the root table's offset stands: 4 after a size prefix, else 0.
    std::size_t rootAt = 0;
};

/// Whether a file that begins with `head` is a dump, even one that a text-mode copy has shifted.
bool looksLikeDump(Bytes head);

/// The size of the whole dump, if `head` holds a size prefix and the identifier.
std::optional<std::size_t> declaredDumpSize(Bytes head);

/// Throws FormatError for bytes that cannot be a whole dump.
DumpFrame frameDump(Bytes bytes);

/// Whether there is an LF, and a CR before each, as after writing in text mode.
bool hasOnlyCrLf(Bytes bytes);

/// For a dump that could not be read: throws FormatError if its bytes tell why.
void refuseKnownDamage(const DumpFrame& frame);

/// A dump that is whole but fails verification.
class DamagedDump : public FormatError {
public:
    DamagedDump();
};

/// Refuses a dump that holds more than `limit` of `what`.
void checkDumpLimit(std::size_t count, std::size_t limit, const char* what);

/// Refuses a dump whose parts add up to more than its bytes can hold.
[[noreturn]] void refuseSelfRepeatingDump();

}  // namespace etscope
