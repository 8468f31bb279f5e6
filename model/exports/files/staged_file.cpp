#include "model/exports/files/staged_file.h"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <random>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/exports/files/system_files.h"

namespace etscope {
namespace {

std::string lastSystemError() {
    return errno != 0 ? std::generic_category().message(errno) : "the write failed";
}

}  // namespace

bool namesStandardOutput(const std::filesystem::path& path) {
    return path == "-" || isFileOfStream(path, stdout);
}

StagedFile::StagedFile(std::filesystem::path destination, NewContent content)
    : destination_(std::move(destination)) {
    if (namesStandardOutput(destination_) || isFileOfStream(destination_, stderr)) {
        standardStream_ = namesStandardOutput(destination_) ? &std::cout : &std::cerr;
        return;
    }
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(destination_, error);
    if (std::filesystem::is_directory(status)) {
        fail("it is a folder");
    }
    // A device or a pipe holds nothing to lose, and what the shell opened is added to. Neither is replaced.
    if (namesStream(destination_)) {
        target_ = staged_ = destination_;
        return;
    }
    refuseToLoseFile(destination_, content);
    // Without the dot, a bare name that does not exist yet would stay relative.
    target_ = std::filesystem::weakly_canonical(std::filesystem::path(".") / destination_, error);
    if (error) {
        fail(error.message());
    }
    staged_ = target_.parent_path() / fmt::format(".etscope-{:08x}.part", std::random_device()());
    unfinished_.emplace(staged_);
    errno = 0;
    if (!std::ofstream(staged_, std::ios::binary)) {
        fail(lastSystemError());
    }
    if (std::filesystem::exists(status)) {
        std::filesystem::permissions(staged_, status.permissions() | std::filesystem::perms::owner_write,
                                     error);
    }
}

void StagedFile::write(const std::function<void(std::ostream&)>& writer) const {
    std::ofstream file;
    file.imbue(std::locale::classic());
    if (standardStream_ == nullptr) {
        // With `in`, a file that a signal has just removed is not made anew.
        file.open(staged_, std::ios::binary | (isPending() ? std::ios::in : std::ios::app));
    }
    std::ostream& out = standardStream_ != nullptr ? *standardStream_ : file;
    errno = 0;
    writer(out);
    if (!out.flush()) {
        fail(lastSystemError());
    }
}

void StagedFile::flush() {
    if (!isPending() || isFlushed_) {
        return;
    }
    if (const std::error_code error = flushToDisk(staged_)) {
        fail(error.message());
    }
    isFlushed_ = true;
}

void StagedFile::commit() {
    if (!isPending()) {
        return;
    }
    flush();
    std::error_code error;
    std::filesystem::rename(staged_, target_, error);
    if (error) {
        fail(error.message());
    }
    unfinished_.reset();
    staged_ = target_;
}

void StagedFile::fail(const std::string& cause) const {
    throw Error(fmt::format("{}: cannot be written ({}); choose another place or free some disk space",
                            destination_.string(), cause));
}

void writeFileWhole(const std::filesystem::path& destination,
                    const std::function<void(std::ostream&)>& writer) {
    StagedFile file(destination);
    file.write(writer);
    file.commit();
}

}  // namespace etscope
