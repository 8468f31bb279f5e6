#include "parsers/backends/common/blob_buffer.h"

#include <algorithm>
#include <cstring>

namespace etscope {
namespace {

constexpr std::size_t kMagicAt = 4;
constexpr std::size_t kBufferOffsetAt = 10;
constexpr std::size_t kBufferSizeAt = 14;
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
