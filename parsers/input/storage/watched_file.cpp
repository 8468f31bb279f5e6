#include "parsers/input/storage/watched_file.h"

#include <utility>

#include "model/base/error.h"
#include "model/base/text/escape.h"

namespace etscope {

WatchedFile::WatchedFile(std::filesystem::path path) : path_(std::move(path)), version_(currentVersion()) {}

void WatchedFile::requireUnchanged() const {
    const auto refuse = [this](const char* cause) { throw Error(printable(path_.string()) + ": " + cause); };
    const Version now = currentVersion();
    if (now == Version()) {
        refuse("the file was removed after it was opened; open it again when it is back");
    }
    if (now != version_) {
        refuse("the file changed after it was opened; open it again once it is fully written");
    }
    if (lostPage_) {
        refuse("a part of the file could not be read; check its disk, and open it again");
    }
}

}  // namespace etscope
