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

/// Whether `excess` bytes are explained by every LF having become CR LF, or by UTF-8 replacement marks.
bool lengthenedAsText(std::string_view text, std::size_t excess) {
    const auto count = [text](std::string_view part) {
        std::size_t found = 0;
        for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
            ++found;
        }
        return found;
    };
    const std::size_t lineEnds = count("\r\n");
    return (2 * lineEnds >= excess && lineEnds == count("\n")) ||
           (text.find('\xFF') == std::string_view::npos &&
            text.find("\xEF\xBF\xBD") != std::string_view::npos);
}

[[noreturn]] void refuseTextModeCopy() {
    throw FormatError(
        "the dump was damaged by a text-mode copy; copy it again as binary (adb pull or scp, not adb shell "
        "cat or a PowerShell redirect)");
}

Bytes cutToSize(Bytes bytes, std::size_t size) {
    if (size < bytes.size() && lengthenedAsText(asText(bytes), bytes.size() - size)) {
        refuseTextModeCopy();
    }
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

DamagedDump::DamagedDump()
    : FormatError(
          "the dump is damaged or cut short: its tables fail verification; copy it again, as binary, or "
          "record "
          "it again") {}

void checkDumpLimit(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) {
        throw FormatError(
            fmt::format("the dump is past the limit of {} {}; record fewer runs in one dump", limit, what));
    }
}

void refuseSelfRepeatingDump() {
    throw FormatError(
        "the dump points at the same data over and over, past the limit for its size; no runtime writes "
        "that, so record it again");
}

}  // namespace etscope
