#pragma once

#include <memory>
#include <string>
#include <utility>

#include "model/base/bytes.h"

namespace etscope {

/// Bytes together with what keeps them alive: a mapping, a temporary file or a string.
struct SharedBytes {
    Bytes bytes;
    std::shared_ptr<const void> owner;

    static SharedBytes of(std::string content) {
        auto kept = std::make_shared<const std::string>(std::move(content));
        return {asBytes(*kept), kept};
    }
};

}  // namespace etscope
