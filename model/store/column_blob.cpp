#include "model/store/column_blob.h"

#include <bit>
#include <cstring>

#include "model/base/error.h"

namespace etscope {

static_assert(std::endian::native == std::endian::little && sizeof(Ticks) == 8);

Bytes packColumn(std::span<const Ticks> values, std::vector<std::uint8_t>& buffer) {
    buffer.resize(values.size() * sizeof(std::uint32_t));
    std::uint8_t* next = buffer.data();
    std::uint64_t allBits = 0;
    for (const Ticks value : values) {
        allBits |= static_cast<std::uint64_t>(value.count);
        std::memcpy(next, &value, sizeof(std::uint32_t));
        next += sizeof(std::uint32_t);
    }
    if (allBits >> 32U != 0) {
        buffer.resize(values.size_bytes());
        std::memcpy(buffer.data(), values.data(), values.size_bytes());
    }
    return buffer;
}

void unpackColumn(Bytes blob, std::size_t count, std::vector<Ticks>& into) {
    into.resize(count);
    if (blob.size() == count * sizeof(std::uint32_t)) {
        for (std::size_t i = 0; i < count; ++i) {
            std::uint32_t value = 0;
            std::memcpy(&value, blob.data() + i * sizeof value, sizeof value);
            into[i] = {value};
        }
    } else if (blob.size() == count * sizeof(Ticks)) {
        std::memcpy(static_cast<void*>(into.data()), blob.data(), blob.size());
    } else {
        throw FormatError("a block's times do not match its events");
    }
}

}  // namespace etscope
