#include "model/exports/files/overwrite_guard.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "model/base/error.h"
#include "model/base/file_name.h"
#include "model/exports/files/system_files.h"
#include "model/store/session_format.h"

namespace etscope {
namespace {

std::string headOfFile(const std::filesystem::path& path) {
    std::string head(512, '\0');
    std::ifstream in(path, std::ios::binary);
    head.resize(static_cast<std::size_t>(in.read(head.data(), std::ssize(head)).gcount()));
    return head;
}

/// Runners print a dump as base64, which spells its identifier in one of these ways.
bool holdsPrintedDump(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 2> kIdentifiers{"AABFRDAw", "AEVEMD"};
    std::string piece(std::size_t{1} << 20U, '\0');
    std::string window;
    for (std::ifstream in(path, std::ios::binary); in;) {
        window.erase(0, window.size() - std::min(window.size(), kIdentifiers[0].size()));
        window.append(piece, 0, static_cast<std::size_t>(in.read(piece.data(), std::ssize(piece)).gcount()));
        if (std::ranges::any_of(kIdentifiers,
                                [&](std::string_view mark) { return window.find(mark) != window.npos; })) {
            return true;
        }
    }
    return false;
}

/// Empty when it may be replaced.
std::string_view reasonToKeep(const std::filesystem::path& file, NewContent content) {
    using enum std::filesystem::perms;
    const std::string head = headOfFile(file);
    // The superuser may write any file, so the bits count too.
    if (!mayReadAndWrite(file) ||
        (std::filesystem::status(file).permissions() & (owner_write | group_write | others_write)) == none) {
        return "is read-only or cannot be read";
    }
    if (startsLikeSession(asBytes(head))) {
        return content == NewContent::Session ? "" : "is a saved session";
    }
    if (head.starts_with("\x89PNG") || head.starts_with("%PDF") || head.starts_with("\x93NUMPY")) {
        return "";
    }
    // Every flatbuffer and every archive has a zero byte in its header.
    if (head.find('\0') != head.npos || (!head.empty() && namedLikeDebugBuffer(file.filename().string()))) {
        return "holds an ETDump, a program, an ETRecord or other data that etscope did not write";
    }
    return holdsPrintedDump(file) ? "is a log with an ETDump in it" : "";
}

}  // namespace

void refuseToOverwriteInput(const Catalog& catalog, const std::filesystem::path& destination) {
    std::error_code missing;
    const auto isDestination = [&](const std::string& input) {
        return std::filesystem::equivalent(input, destination, missing);
    };
    if (std::filesystem::exists(destination, missing) &&
        std::ranges::any_of(catalog.inputPaths, isDestination)) {
        throw Error(destination.string() + ": is one of the input files; write to another name");
    }
}

void refuseToLoseFile(const std::filesystem::path& destination, NewContent content) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(destination, missing)) {
        return;
    }
    if (const std::string_view reason = reasonToKeep(destination, content); !reason.empty()) {
        throw Error(destination.string() + ": " + std::string(reason) +
                    ", so it is not replaced; write to another name");
    }
}

bool isSessionFile(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_regular_file(path, missing) && startsLikeSession(asBytes(headOfFile(path)));
}

}  // namespace etscope
