#include "parsers/dump/dump_split.h"

#include <algorithm>
#include <optional>

#include "parsers/dump/dump_frame.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/flat_access.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

constexpr std::string_view kDumpMark = "ED00";
/// The identifier's place with a size prefix before the dump, and without.
constexpr std::size_t kMarkAfterPrefix = 8;
constexpr std::size_t kMarkWithoutPrefix = 4;
constexpr std::size_t kDumpHeaderBytes = 12;

/// Takes bytes off the front of `text` until `size` remain after dropping the CR of each CR LF.
std::string takeAsBinary(std::string_view& text, std::size_t size) {
    std::string binary;
    binary.reserve(std::min(size, text.size()));
    while (binary.size() < size && !text.empty()) {
        text.remove_prefix(text.starts_with("\r\n") ? 1 : 0);
        const std::size_t wanted = size - binary.size();
        const std::string_view line =
            text.substr(0, std::min(text.substr(0, wanted + 1).find("\r\n"), wanted));
        binary += line;
        text.remove_prefix(line.size());
    }
    return binary;
}

std::string headerAsBinary(Bytes bytes) {
    std::string_view text = asText(bytes);
    return takeAsBinary(text, kDumpHeaderBytes);
}

bool startsWithDump(Bytes bytes) {
    const auto marked = [](Bytes head) {
        return flat::hasMark(head, kMarkAfterPrefix, kDumpMark) ||
               flat::hasMark(head, kMarkWithoutPrefix, kDumpMark);
    };
    return marked(bytes) || marked(asBytes(headerAsBinary(bytes)));
}

/// Tells a dump's identifier from four bytes of a time: a root with two fields lies right after it.
bool rootFollows(Bytes bytes, std::size_t mark) try {
    constexpr std::size_t kFarthestRoot = 64;
    constexpr std::uint16_t kVtableBytes = 8;
    const std::size_t offset = flat::numberAt<std::uint32_t>(bytes, mark - kMarkWithoutPrefix);
    const std::size_t root = mark - kMarkWithoutPrefix + offset;
    return offset >= kMarkAfterPrefix && offset <= kFarthestRoot &&
           flat::numberAt<std::uint16_t>(bytes, root - flat::numberAt<std::int32_t>(bytes, root)) ==
               kVtableBytes;
} catch (const FormatError&) {
    return false;
}

/// The first dump whose identifier lies in [from, to), and which starts `lead` bytes before that.
std::optional<std::size_t> searchDump(Bytes bytes, std::size_t from, std::size_t to, std::size_t lead) {
    const std::string_view text = asText(bytes).substr(0, to);
    for (auto at = text.find(kDumpMark, from + lead); at != text.npos; at = text.find(kDumpMark, at + 1)) {
        if (rootFollows(bytes, at)) {
            return at - lead;
        }
    }
    return std::nullopt;
}

/// Where the dump after the first one, which is `size` long, starts.
std::optional<std::size_t> nextDump(Bytes bytes, std::size_t size) {
    if (size >= bytes.size()) {
        return std::nullopt;
    }
    if (startsWithDump(bytes.subspan(size))) {
        return size;
    }
    if (const auto near = searchDump(bytes, size, size + limits::kSearchedPaddingBytes, kMarkAfterPrefix)) {
        return near;
    }
    // Longer padding comes from a fixed buffer that is written whole, so the file is a multiple of it.
    for (std::size_t count = std::min(bytes.size() / size, limits::kDumps); count > 1; --count) {
        if (bytes.size() % count == 0 && startsWithDump(bytes.subspan(bytes.size() / count))) {
            return bytes.size() / count;
        }
    }
    return std::nullopt;
}

/// In a short dump, the only LF may follow a CR by chance.
bool wasWrittenAsText(Bytes bytes, std::size_t size, const Progress& progress) {
    if (!hasOnlyCrLf(bytes.first(std::min(size, bytes.size())))) {
        return false;
    }
    try {
        parseDump(bytes, progress);
        return false;
    } catch (const FormatError&) {
        return true;
    }
}

DumpInFile firstDump(Bytes bytes, const Progress& progress) {
    DumpInFile dump;
    std::optional<std::size_t> size = declaredDumpSize(bytes);
    const std::optional<std::size_t> sizeAsText = declaredDumpSize(asBytes(headerAsBinary(bytes)));
    if (sizeAsText && wasWrittenAsText(bytes, *sizeAsText, progress)) {
        std::string_view rest = asText(bytes);
        dump.restored = takeAsBinary(rest, *sizeAsText);
        size = bytes.size() - rest.size();
    }
    const std::optional<std::size_t> next =
        size ? nextDump(bytes, std::max(*size, kDumpHeaderBytes))
             : searchDump(bytes, kDumpHeaderBytes, limits::kDumpBytes, kMarkWithoutPrefix);
    dump.bytes = bytes.first(next.value_or(bytes.size()));
    return dump;
}

}  // namespace

std::vector<DumpInFile> splitDumps(Bytes file, const Progress& progress) {
    std::vector<DumpInFile> dumps;
    do {
        dumps.push_back(firstDump(file, progress));
        file = file.subspan(dumps.back().bytes.size());
        if (dumps.size() > limits::kDumps) {
            throw FormatError("it is over the limit of " + std::to_string(limits::kDumps) +
                              " dumps; split the file");
        }
    } while (!file.empty());
    return dumps;
}

}  // namespace etscope
