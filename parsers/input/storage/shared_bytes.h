#pragma once

#include <memory>
#include <string>
#include <utility>

#include "model/base/bytes.h"

namespace etscope {

class WatchedFile;

/// Bytes together with what keeps them alive: a mapping, a temporary file or a string.
struct SharedBytes {
    Bytes bytes;
    std::shared_ptr<const void> owner;
    /// The input that they are a mapping of, and change with. Null for a private copy.
    std::shared_ptr<const WatchedFile> source;

    static SharedBytes of(std::string content) {
        auto kept = std::make_shared<const std::string>(std::move(content));
        return {asBytes(*kept), kept};
    }
};

}  // namespace etscope
