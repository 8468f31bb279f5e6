// Checked access to FlatBuffers, whose verifier knows nothing of indices and allows any field to be absent.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "model/base/bytes.h"
#include "model/base/error.h"

namespace etscope::flat {

constexpr std::size_t kMaxRank = 64;
constexpr std::size_t kMaxTables = 10'000'000;

[[noreturn]] inline void damaged(std::string_view cause) {
    throw FormatError("the file is damaged: " + std::string(cause) + "; copy or export it again");
}

[[noreturn]] inline void truncated() {
    throw FormatError("the file is truncated: it ends before its data does; copy it again");
}

inline bool hasMark(Bytes bytes, std::size_t offset, std::string_view mark) {
    return bytes.size() >= offset && asText(bytes).substr(offset).starts_with(mark);
}

/// Bytes that the file promises. A file that ends before them is truncated.
inline Bytes slice(Bytes bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        truncated();
    }
    return bytes.subspan(offset, size);
}

inline Bytes from(Bytes bytes, std::uint64_t offset) {
    return slice(bytes, offset, bytes.size() - offset);
}

template <typename Number>
Number numberAt(Bytes bytes, std::size_t offset) {
    Number number{};
    std::memcpy(&number, slice(bytes, offset, sizeof number).data(), sizeof number);
    return flatbuffers::EndianScalar(number);
}

template <typename Root>
const Root& verifiedRoot(Bytes bytes) {
    const std::size_t size = std::min<std::size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
    // A table takes four bytes or more, so a higher count means that tables are shared.
    const auto tables = static_cast<flatbuffers::uoffset_t>(std::min(size / 4 + 1, kMaxTables));
    constexpr flatbuffers::uoffset_t kMaxDepth = 16;
    flatbuffers::Verifier verifier(bytes.data(), size, kMaxDepth, tables);
    if (!verifier.VerifyBuffer<Root>(nullptr)) {
        throw FormatError(
            "the file is truncated, damaged or over the limit on FlatBuffer tables; copy or export it again");
    }
    return *flatbuffers::GetRoot<Root>(bytes.data());
}

template <typename Item>
std::size_t count(const flatbuffers::Vector<Item>* vector) {
    return vector != nullptr ? vector->size() : 0;
}

template <typename Item>
auto at(const flatbuffers::Vector<Item>* vector, std::integral auto index, std::string_view what) {
    if (static_cast<std::uint64_t>(index) >= count(vector)) {
        damaged("it refers to " + std::string(what) + " that it does not hold");
    }
    if constexpr (std::is_arithmetic_v<Item>) {
        // The verifier does not check that eight-byte numbers are aligned.
        return numberAt<Item>(Bytes(vector->Data(), vector->size() * sizeof(Item)),
                              static_cast<std::size_t>(index) * sizeof(Item));
    } else {
        return vector->Get(static_cast<flatbuffers::uoffset_t>(index));
    }
}

template <typename Item, typename Visitor>
void forEach(const flatbuffers::Vector<Item>* vector, const Visitor& visit) {
    for (std::size_t index = 0; index < count(vector); ++index) {
        visit(at(vector, index, "an item"));
    }
}

inline std::string_view text(const flatbuffers::String* string) {
    return string != nullptr ? std::string_view(string->c_str(), string->size()) : std::string_view();
}

inline Bytes bytesOf(const flatbuffers::Vector<std::uint8_t>* vector) {
    return vector != nullptr ? Bytes(vector->data(), vector->size()) : Bytes();
}

/// A tensor's sizes or strides.
template <typename Number>
std::vector<std::int64_t> dimensions(const flatbuffers::Vector<Number>* vector) {
    if (count(vector) > kMaxRank) {
        damaged("a tensor is over the limit of " + std::to_string(kMaxRank) + " dimensions");
    }
    std::vector<std::int64_t> numbers;
    numbers.reserve(count(vector));
    forEach(vector, [&](Number number) { numbers.push_back(number); });
    return numbers;
}

}  // namespace etscope::flat
