#include "parsers/input/content_kind.h"

#include <algorithm>
#include <array>
#include <optional>

#include "model/base/file_name.h"
#include "parsers/dump/dump_frame.h"
#include "parsers/recording/description.h"
#include "parsers/zip/zip_archive.h"

namespace etscope {
namespace {

using namespace std::string_view_literals;

struct ForeignSignature {
    std::size_t at = 0;
    std::string_view signature;
    std::string_view description;
};

constexpr std::string_view kCheckpoint =
    "it is a PyTorch checkpoint or a pickle, not a program; export the model to a .pte and open that";
constexpr std::string_view kWeights =
    "it holds weights, not a program; export the model to a .pte and open that";
constexpr std::string_view kWebPage = "it is a web page, not the file itself; download the raw file";

constexpr std::array<ForeignSignature, 14> kForeignSignatures{{
    {0, "version https://git-lfs", "it is a Git LFS pointer, not the file itself; run git lfs pull"},
    {0, "/annex/objects/", "it is a git-annex pointer, not the file itself; run git annex get"},
    {0, "\xFD\x37zXZ", "it is compressed with xz; unpack it with xz -d"},
    {0, "BZh9", "it is compressed with bzip2; unpack it with bunzip2"},
    {0, "\x28\xB5\x2F\xFD", "it is compressed with zstd; unpack it with zstd -d"},
    {0, "7z\xBC\xAF", "it is a 7z archive; unpack it, or pack the files as a zip"},
    {257, "ustar", "it is a tar archive; unpack it, or pack the files as a zip"},
    {0, "\x80\x02\x8A\x0A", kCheckpoint},
    {0, "\x80\x04\x95", kCheckpoint},
    {0, "GGUF\3", kWeights},
    // safetensors: the upper half of a 64-bit length, then JSON.
    {4, "\0\0\0\0{\""sv, kWeights},
    {0, "<!DOCTYPE html", kWebPage},
    {0, "<!doctype html", kWebPage},
    {0, "<html", kWebPage},
}};

std::string_view sliceOf(Bytes head, std::size_t at, std::size_t count) {
    return at <= head.size() ? asText(head).substr(at, count) : std::string_view();
}

std::string_view firstZipEntryName(Bytes head) {
    constexpr std::size_t kLengthAt = 26;
    constexpr std::size_t kNameAt = 30;
    if (!ZipArchive::hasSignature(head) || head.size() < kNameAt) {
        return {};
    }
    return sliceOf(head, kNameAt, head[kLengthAt] | head[kLengthAt + 1] << 8);
}

std::optional<std::string_view> knownForeign(Bytes head) {
    if (head.empty()) {
        return "the file is empty; write or copy it again (a dump needs a runtime built with "
               "EXECUTORCH_ENABLE_EVENT_TRACER)";
    }
    if (firstZipEntryName(head).ends_with("/data.pkl")) {
        return kCheckpoint;
    }
    for (const ForeignSignature& foreign : kForeignSignatures) {
        if (sliceOf(head, foreign.at, foreign.signature.size()) == foreign.signature) {
            return foreign.description;
        }
    }
    return std::nullopt;
}

/// Any version counts, so that the parser can say which ones it reads.
bool hasFlatIdentifier(Bytes head, std::string_view letters) {
    const auto isDigit = [](std::uint8_t c) { return c >= '0' && c <= '9'; };
    // The root's offset is small, which tells a program from text that spells `MARKET12`.
    return head.size() >= 8 && head[3] == 0 && sliceOf(head, 4, 2) == letters && isDigit(head[6]) &&
           isDigit(head[7]);
}

}  // namespace

bool looksLikeText(Bytes head) {
    const auto zeros = static_cast<std::size_t>(std::count(head.begin(), head.end(), 0));
    const auto controls =
        static_cast<std::size_t>(std::count_if(head.begin(), head.end(), [](std::uint8_t c) {
            return c != 0 && c < ' ' && "\b\t\n\r\x1B"sv.find(static_cast<char>(c)) == std::string_view::npos;
        }));
    const std::size_t others = head.size() - zeros;
    return others * 5 > head.size() && controls * 16 < others;
}

Bytes withoutLeadingZeros(Bytes bytes) {
    constexpr std::size_t kMostZeros = std::size_t{16} << 20;
    const std::string_view start = asText(bytes).substr(0, kMostZeros);
    return bytes.subspan(std::min(start.find_first_not_of('\0'), start.size()));
}

ContentKind kindOf(Bytes head, std::string_view name) {
    if (looksLikeDump(head)) {
        return ContentKind::Dump;
    }
    if (hasFlatIdentifier(head, "ET") || hasFlatIdentifier(head, "BP")) {
        return ContentKind::Program;
    }
    if (hasFlatIdentifier(head, "FT")) {
        return ContentKind::TensorData;
    }
    if (asText(head).starts_with("SQLite format 3\0"sv)) {
        return ContentKind::Session;
    }
    if (asText(head).starts_with("\x1F\x8B\x08")) {
        return ContentKind::Gzip;
    }
    if (knownForeign(head)) {
        return ContentKind::Foreign;
    }
    if (ZipArchive::hasSignature(head)) {
        return firstZipEntryName(head) == kEagerHeaderEntry ? ContentKind::EagerResults : ContentKind::Zip;
    }
    if (isRecordingDescription(head)) {
        return ContentKind::Description;
    }
    if (namedLikeDebugBuffer(name)) {
        return ContentKind::DebugBuffer;
    }
    const Bytes text = withoutLeadingZeros(head);
    return text.empty() || looksLikeText(text) ? ContentKind::Text : ContentKind::Foreign;
}

std::string describeForeign(Bytes head) {
    constexpr std::size_t kShortestSignature = 12;
    if (const std::optional<std::string_view> known = knownForeign(head)) {
        return std::string(*known);
    }
    if (head.size() < kShortestSignature && !looksLikeText(head)) {
        return "the file is truncated to a few bytes; copy it again";
    }
    return "it is not an ETDump, an ETRecord, a program or a console log that holds an ETDump or a "
           "partitioner's messages; open the files that the export and the runner wrote";
}

bool startsLikeRecord(Bytes head) {
    constexpr std::array kParts{"ETRECORD"sv,         "exported_program"sv, "edge_"sv,
                                "debug_handle_map"sv, "delegate_map"sv,     "instruction_id"sv,
                                "export_graph_id"sv,  "reference_outputs"sv};
    const std::string_view name = firstZipEntryName(head);
    return std::any_of(kParts.begin(), kParts.end(),
                       [name](std::string_view part) { return name.starts_with(part); });
}

}  // namespace etscope
