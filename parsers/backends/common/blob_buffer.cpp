#include "parsers/backends/common/blob_buffer.h"

#include <algorithm>
#include <cstring>

namespace etscope {
namespace {

constexpr std::size_t kMagicAt = 4;
constexpr std::size_t kBufferOffsetAt = 10;
constexpr std::size_t kBufferSizeAt = 14;
constexpr std::size_t kConstantsOffsetAt = 18;
constexpr std::size_t kBlobHeaderBytes = 30;

std::uint32_t headerField(Bytes blob, std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, blob.data() + offset, sizeof value);
    return flatbuffers::EndianScalar(value);
}

Bytes afterBlobHeader(Bytes blob, std::string_view magic) {
    if (blob.size() >= kBlobHeaderBytes && asText(blob).substr(kMagicAt).starts_with(magic)) {
        const std::size_t offset = headerField(blob, kBufferOffsetAt);
        const std::size_t size = headerField(blob, kBufferSizeAt);
        return offset <= blob.size() && size <= blob.size() - offset ? blob.subspan(offset, size) : Bytes();
    }
    return blob;
}

}  // namespace

BlobBuffer::BlobBuffer(Bytes blob, std::string_view magic) : BlobBuffer(afterBlobHeader(blob, magic)) {}

BlobBuffer::BlobBuffer(Bytes buffer) : bytes_(buffer) {
    if (bytes_.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
        bytes_ = {};
    }
    copy_.assign(bytes_.begin(), bytes_.end());
    bytes_ = copy_;
}

bool BlobBuffer::hasIdentifier(std::string_view identifier) const {
    return bytes_.size() > kMagicAt && asText(bytes_).substr(kMagicAt).starts_with(identifier);
}

std::optional<BlobWeight> blobWeight(Bytes blob, const flatbuffers::String* key, std::uint64_t offset,
                                     std::uint64_t size) {
    // Both keep a damaged blob from costing memory, or overflowing a sum.
    constexpr std::size_t kLongestKey = 256;
    constexpr std::uint64_t kLargestWeight = std::uint64_t{1} << 40;
    if (size > kLargestWeight || blob.size() < kBlobHeaderBytes) {
        return std::nullopt;
    }
    BlobWeight weight{.bytes = static_cast<std::int64_t>(size)};
    if (key != nullptr && key->size() > 0) {
        weight.key = key->string_view().substr(0, kLongestKey);
        return weight;
    }
    const std::uint64_t start = headerField(blob, kConstantsOffsetAt) + std::min(offset, kLargestWeight);
    if (start + size > blob.size()) {
        return std::nullopt;
    }
    weight.inBlob = blob.subspan(start, size);
    return weight;
}

Shape blobShape(const flatbuffers::Vector<std::uint32_t>* dims) {
    // ExecuTorch's own limit. It keeps a damaged blob from costing memory for each use of a tensor.
    constexpr flatbuffers::uoffset_t kMaxRank = 16;
    Shape shape;
    for (flatbuffers::uoffset_t axis = 0; dims != nullptr && axis < std::min(dims->size(), kMaxRank);
         ++axis) {
        shape.push_back({dims->Get(axis)});
    }
    return shape;
}

}  // namespace etscope
