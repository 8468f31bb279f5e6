#include "parsers/dump/dump_frame.h"

#include <cstdint>
#include <string_view>

#include <fmt/format.h>

#include "parsers/flat_access.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

constexpr std::string_view kDumpIdentifier = "ED00";
constexpr std::size_t kPrefixBytes = 4;

bool identifierAt(Bytes bytes, std::size_t position) {
    return flat::hasMark(bytes, position, kDumpIdentifier);
}

/// Converting line ends or encodings lengthens the eight bytes before the identifier, or widens it too.
bool identifierShifted(Bytes bytes) {
    using namespace std::string_view_literals;
    constexpr std::size_t kReach = 32;
    const std::string_view head = asText(bytes).substr(0, kReach);
    return head.find("\0\0ED00"sv) != std::string_view::npos ||
           head.find("\0\0\0\0E\0D\0000\0000\0"sv) != std::string_view::npos;
}

/// When the runtime meets a tensor of a type that it cannot log, it leaves a table open. Each later table is
/// then closed in its neighbour's place, and the root gets a word that is no version.
bool hasUnclosedTable(const DumpFrame& frame) try {
    const std::size_t root = frame.rootAt + flat::numberAt<std::uint32_t>(frame.bytes, frame.rootAt);
    using namespace std::string_view_literals;
    // The builder puts this vtable, of two fields in twelve bytes, right after the root.
    return flat::numberAt<std::int32_t>(frame.bytes, root) == -12 &&
           flat::hasMark(frame.bytes, root + 12, "\x08\0\x0C\0"sv);
} catch (const FormatError&) {
    return false;
}

[[noreturn]] void refuseTextModeCopy() {
    throw FormatError(
        "the dump was damaged by a text-mode copy; copy it again as binary (adb pull or scp, not adb shell "
        "cat or a PowerShell redirect)");
}

Bytes cutToSize(Bytes bytes, std::size_t size) {
    if (size > bytes.size()) {
        // CR LF is two bytes in 65,536 of random data, so turning it into LF loses only a few.
        const bool nearlyWhole = size - bytes.size() <= 1 + size / 4096;
        throw FormatError(
            fmt::format("the dump is truncated{}: it has {} of its {} bytes; copy it again, as binary",
                        nearlyWhole ? ", or was copied in text mode" : "", bytes.size(), size));
    }
    return bytes.first(size);
}

}  // namespace

bool looksLikeDump(Bytes head) {
    // The root's offset is small, so a zero byte precedes the identifier; in a listing of hex digits none
    // does.
    const auto after = [head](std::size_t zero) { return identifierAt(head, zero + 1) && head[zero] == 0; };
    return after(3) || after(7) || identifierShifted(head);
}

std::optional<std::size_t> declaredDumpSize(Bytes head) {
    if (!identifierAt(head, 8)) {
        return std::nullopt;
    }
    return flat::numberAt<std::uint32_t>(head, 0) + kPrefixBytes;
}

DumpFrame frameDump(Bytes bytes) {
    DumpFrame frame{bytes};
    if (const std::optional<std::size_t> size = declaredDumpSize(bytes)) {
        frame = {cutToSize(bytes, *size), kPrefixBytes};
    } else if (!identifierAt(bytes, 4)) {
        if (identifierShifted(bytes)) {
            refuseTextModeCopy();
        }
        throw FormatError("not an ETDump: it lacks the identifier ED00; open the file that the runner wrote");
    }
    checkDumpLimit(frame.bytes.size(), limits::kDumpBytes, "bytes");
    return frame;
}

bool hasOnlyCrLf(Bytes bytes) {
    const std::string_view text = asText(bytes);
    std::size_t at = text.find('\n');
    const bool hasLineEnd = at != text.npos;
    while (at != text.npos && at > 0 && text[at - 1] == '\r') {
        at = text.find('\n', at + 1);
    }
    return hasLineEnd && at == text.npos;
}

void refuseKnownDamage(const DumpFrame& frame) {
    if (hasUnclosedTable(frame)) {
        throw FormatError(
            "the dump is corrupt, because the runtime tried to log a float16 or bfloat16 tensor, which "
            "ExecuTorch does not support; record without logging tensors, or log a float32 export");
    }
    const std::string_view text = asText(frame.bytes);
    if (hasOnlyCrLf(frame.bytes) ||
        (text.find('\xFF') == text.npos && text.find("\xEF\xBF\xBD") != text.npos)) {
        refuseTextModeCopy();
    }
}

DamagedDump::DamagedDump()
    : FormatError(
          "the dump is damaged or cut short: it is not a valid FlatBuffer; copy it again, as binary, or "
          "record it again") {}

void checkDumpLimit(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) {
        throw FormatError(
            fmt::format("the dump is over the limit of {} {}; record fewer runs in one dump", limit, what));
    }
}

void refuseSelfRepeatingDump() {
    throw FormatError(
        "the dump is damaged: it refers to the same data more often than the limit for its size, which no "
        "runtime does; record it again");
}

}  // namespace etscope
