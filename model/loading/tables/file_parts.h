#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/records/program.h"
#include "model/store/tables/content_rows.h"

namespace etscope {

struct FileParts {
    /// They sum to the file's size. Constants, structure and padding are listed even when empty.
    std::vector<FilePart> parts;
    /// For each of the program's items, the bytes that no other has claimed.
    std::vector<std::int64_t> ownBytes;
};

FileParts divideFile(const Program& program);

/// Where some of the program's bytes begin in its file. 0 if there are none.
std::int64_t offsetIn(const Program& program, Bytes bytes);

/// `constants`, `delegate blobs (XnnpackBackend)`.
std::string partName(const StoredItem& item);

}  // namespace etscope
