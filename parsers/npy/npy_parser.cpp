#include "parsers/npy/npy_parser.h"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "model/base/error.h"

namespace etscope {
namespace {

[[noreturn]] void refuseNpy() {
    throw FormatError("the .npy file is truncated or damaged; write it again with numpy.save");
}

/// The header is a Python dictionary. Gives what lies between `open` and `close` after a key.
std::string_view npyField(std::string_view header, std::string_view key, char open, char close) {
    const std::size_t at = header.find(fmt::format("'{}':", key));
    const std::size_t start = at == header.npos ? at : header.find(open, at + key.size() + 3);
    const std::size_t end = start == header.npos ? start : header.find(close, start + 1);
    if (end == header.npos) {
        refuseNpy();
    }
    return header.substr(start + 1, end - start - 1);
}

std::string npyDtype(std::string_view code) {
    static const std::map<std::string_view, std::string_view> dtypes{
        {"|b1", "bool"},      {"|u1", "uint8"},      {"|i1", "int8"},    {"<i2", "int16"},
        {"<i4", "int32"},     {"<i8", "int64"},      {"<u2", "uint16"},  {"<u4", "uint32"},
        {"<u8", "uint64"},    {"<f2", "float16"},    {"<f4", "float32"}, {"<f8", "float64"},
        {"<c8", "complex64"}, {"<c16", "complex128"}};
    const auto found = dtypes.find(code);
    if (found == dtypes.end()) {
        throw FormatError(fmt::format(
            "its dtype is {}, which is not supported; save an array of plain little-endian numbers",
            code.substr(0, 20)));
    }
    return std::string(found->second);
}

std::vector<std::int64_t> npySizes(std::string_view text) {
    constexpr std::size_t kMostNpyDimensions = 64;
    std::vector<std::int64_t> sizes;
    for (std::size_t at = 0; (at = text.find_first_not_of(", ", at)) != text.npos;) {
        const auto [end, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), sizes.emplace_back());
        if (error != std::errc() || sizes.size() > kMostNpyDimensions) {
            refuseNpy();
        }
        at = static_cast<std::size_t>(end - text.data());
    }
    return sizes;
}

}  // namespace

RawTensor parseNpy(Bytes bytes) {
    constexpr std::size_t kVersionAt = 6;
    constexpr std::size_t kLengthAt = 8;
    if (!asText(bytes).starts_with("\x93NUMPY")) {
        throw FormatError("it is not a .npy file; write one array to it with numpy.save");
    }
    if (bytes.size() < kLengthAt + 4) {
        refuseNpy();
    }
    const std::size_t headerAt = kLengthAt + (bytes[kVersionAt] == 1 ? 2 : 4);
    std::size_t length = 0;
    for (std::size_t at = headerAt; at-- > kLengthAt;) {
        length = length << 8U | bytes[at];
    }
    if (length > bytes.size() - headerAt) {
        refuseNpy();
    }
    const std::string_view header = asText(bytes).substr(headerAt, length);
    RawTensor tensor;
    tensor.dtype = npyDtype(npyField(header, "descr", '\'', '\''));
    tensor.sizes = npySizes(npyField(header, "shape", '(', ')'));
    tensor.data = bytes.subspan(headerAt + length);
    const std::optional<std::int64_t> count = elementCount(tensor.sizes);
    if (!count || *count > std::ssize(tensor.data) / elementBytes(tensor.dtype)) {
        refuseNpy();
    }
    DimOrder order;
    if (npyField(header, "fortran_order", ' ', ',') == "True") {
        for (std::size_t dimension = tensor.sizes.size(); dimension-- > 0;) {
            order.push_back(static_cast<std::uint8_t>(dimension));
        }
    }
    tensor.strides = denseStrides(tensor.sizes, order);
    return tensor;
}

}  // namespace etscope
