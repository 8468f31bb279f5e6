#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace etscope {

/// A view of bytes that someone else keeps alive.
using Bytes = std::span<const std::uint8_t>;

inline Bytes asBytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view asText(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace etscope
