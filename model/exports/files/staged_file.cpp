#include "model/exports/files/staged_file.h"

#include <cerrno>
#include <fstream>
#include <random>

#include <fmt/format.h>

#include "model/base/error.h"

namespace etscope {
namespace {

std::string lastSystemError() {
    return errno != 0 ? std::generic_category().message(errno) : "the write failed";
}

}  // namespace

StagedFile::StagedFile(std::filesystem::path destination) : destination_(std::move(destination)) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(destination_, error);
    if (std::filesystem::is_directory(status)) {
        fail("it is a folder");
    }
    // A device or a pipe holds nothing to lose, and must not be replaced.
    if (std::filesystem::is_other(status)) {
        target_ = staged_ = destination_;
        return;
    }
    // Without the dot, a bare name that does not exist yet would stay relative.
    target_ = std::filesystem::weakly_canonical(std::filesystem::path(".") / destination_, error);
    if (error) {
        fail(error.message());
    }
    staged_ = target_.parent_path() / fmt::format(".etscope-{:08x}.part", std::random_device()());
    errno = 0;
    if (!std::ofstream(staged_, std::ios::binary)) {
        fail(lastSystemError());
    }
    if (std::filesystem::exists(status)) {
        std::filesystem::permissions(staged_, status.permissions() | std::filesystem::perms::owner_write,
                                     error);
    }
}

StagedFile::~StagedFile() {
    if (isPending()) {
        std::error_code ignored;
        std::filesystem::remove(staged_, ignored);
    }
}

void StagedFile::write(const std::function<void(std::ostream&)>& writer) const {
    std::ofstream out(staged_, std::ios::binary);
    out.imbue(std::locale::classic());
    errno = 0;
    writer(out);
    out.close();
    if (!out) {
        fail(lastSystemError());
    }
}

void StagedFile::commit() {
    std::error_code error;
    if (isPending()) {
        std::filesystem::rename(staged_, target_, error);
    }
    if (error) {
        fail(error.message());
    }
    staged_ = target_;
}

void StagedFile::fail(const std::string& cause) const {
    throw Error(fmt::format("{}: cannot be written ({}); choose another place or make room",
                            destination_.string(), cause));
}

void writeFileWhole(const std::filesystem::path& destination,
                    const std::function<void(std::ostream&)>& writer) {
    StagedFile file(destination);
    file.write(writer);
    file.commit();
}

}  // namespace etscope
