#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "model/base/bytes.h"
#include "model/records/blob_weights.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

/// The FlatBuffer inside a blob. XNNPACK and Vulkan put the same header before it, each with its own magic;
/// a blob without that magic is itself the FlatBuffer.
class BlobBuffer {
public:
    BlobBuffer(Bytes blob, std::string_view magic);
    /// For bytes that have no header.
    explicit BlobBuffer(Bytes buffer);
    BlobBuffer(const BlobBuffer&) = delete;
    BlobBuffer& operator=(const BlobBuffer&) = delete;

    /// Null unless the buffer's identifier starts with `identifier` and all of it verifies.
    template <typename Root>
    const Root* root(std::string_view identifier) const {
        if (!hasIdentifier(identifier)) {
            return nullptr;
        }
        constexpr flatbuffers::uoffset_t kMaxDepth = 16;
        // No table takes less than four bytes, unless a damaged file lists it many times.
        const auto maxTables = static_cast<flatbuffers::uoffset_t>(bytes_.size() / 4);
        flatbuffers::Verifier verifier(bytes_.data(), bytes_.size(), kMaxDepth, maxTables);
        return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(bytes_.data()) : nullptr;
    }

private:
    bool hasIdentifier(std::string_view identifier) const;

    Bytes bytes_;
    /// The blob may lie at an odd address, and may change with its file after it has been verified.
    std::vector<std::uint8_t> copy_;
};

/// The weight that a blob lists under `key`, or else at `offset` in the constants behind its FlatBuffer.
/// Absent if it lies outside the blob.
std::optional<BlobWeight> blobWeight(Bytes blob, const flatbuffers::String* key, std::uint64_t offset,
                                     std::uint64_t size);

/// A tensor's dimensions as a blob lists them. Null is a scalar.
Shape blobShape(const flatbuffers::Vector<std::uint32_t>* dims);

}  // namespace etscope
