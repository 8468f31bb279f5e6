#include "model/records/tensors/tensor_reader.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace etscope {
namespace {

static_assert(std::endian::native == std::endian::little, "ExecuTorch's files are little-endian");

using Decoder = double (*)(const std::uint8_t*);

template <typename Number>
Number loadNumber(const std::uint8_t* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

template <typename Number>
double decodeNumber(const std::uint8_t* bytes) {
    return static_cast<double>(loadNumber<Number>(bytes));
}

/// How a small floating-point format spells what is not finite.
enum class Specials {
    /// The highest exponent means infinity or NaN.
    Ieee,
    /// No infinity; all bits set mean NaN.
    FiniteOnly,
    /// No infinity; minus zero means NaN, and the bias is one higher.
    UnsignedZero,
};

template <typename Bits, unsigned ExponentBits, Specials Kind>
double decodeSmallFloat(const std::uint8_t* bytes) {
    constexpr unsigned kSign = 1U << (8 * sizeof(Bits) - 1);
    constexpr unsigned kFractionBits = 8 * sizeof(Bits) - 1 - ExponentBits;
    constexpr int kBias = (1 << (ExponentBits - 1)) - (Kind == Specials::UnsignedZero ? 0 : 1);
    const unsigned bits = loadNumber<Bits>(bytes);
    const unsigned exponent = (bits & ~kSign) >> kFractionBits;
    const unsigned fraction = bits & ((1U << kFractionBits) - 1);
    const double sign = (bits & kSign) != 0 ? -1 : 1;
    const bool highest = Kind == Specials::Ieee && exponent == (1U << ExponentBits) - 1;
    if ((highest && fraction != 0) || (Kind == Specials::FiniteOnly && (bits & ~kSign) == kSign - 1) ||
        (Kind == Specials::UnsignedZero && bits == kSign)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (highest) {
        return sign * std::numeric_limits<double>::infinity();
    }
    const unsigned significand = exponent == 0 ? fraction : fraction | 1U << kFractionBits;
    return sign *
           std::ldexp(significand, static_cast<int>(std::max(exponent, 1U)) - kBias - int{kFractionBits});
}

Decoder decoderOf(std::string_view dtype) {
    using Entry = std::pair<std::string_view, Decoder>;
    static constexpr auto kDecoders = std::to_array<Entry>({
        {"float32", decodeNumber<float>},
        {"float64", decodeNumber<double>},
        {"int8", decodeNumber<std::int8_t>},
        {"int16", decodeNumber<std::int16_t>},
        {"int32", decodeNumber<std::int32_t>},
        {"int64", decodeNumber<std::int64_t>},
        {"uint8", decodeNumber<std::uint8_t>},
        {"uint16", decodeNumber<std::uint16_t>},
        {"uint32", decodeNumber<std::uint32_t>},
        {"uint64", decodeNumber<std::uint64_t>},
        {"bool", decodeNumber<std::uint8_t>},
        {"qint8", decodeNumber<std::int8_t>},
        {"quint8", decodeNumber<std::uint8_t>},
        {"qint32", decodeNumber<std::int32_t>},
        {"bits8", decodeNumber<std::uint8_t>},
        {"bits16", decodeNumber<std::uint16_t>},
        {"float16", decodeSmallFloat<std::uint16_t, 5, Specials::Ieee>},
        {"bfloat16", decodeSmallFloat<std::uint16_t, 8, Specials::Ieee>},
        {"float8_e5m2", decodeSmallFloat<std::uint8_t, 5, Specials::Ieee>},
        {"float8_e4m3fn", decodeSmallFloat<std::uint8_t, 4, Specials::FiniteOnly>},
        {"float8_e5m2fnuz", decodeSmallFloat<std::uint8_t, 5, Specials::UnsignedZero>},
        {"float8_e4m3fnuz", decodeSmallFloat<std::uint8_t, 4, Specials::UnsignedZero>},
    });
    const auto* found = std::ranges::find(kDecoders, dtype, &Entry::first);
    return found == kDecoders.end() ? nullptr : found->second;
}

}  // namespace

std::optional<std::int64_t> spannedBytes(const RawTensor& tensor) {
    constexpr std::int64_t kLongestReach = std::int64_t{1} << 48;
    const std::optional<std::int64_t> count = elementCount(tensor.sizes);
    const std::int64_t width = elementBytes(tensor.dtype);
    if (!count || width == 0 || tensor.strides.size() != tensor.sizes.size()) {
        return std::nullopt;
    }
    if (*count == 0) {
        return 0;
    }
    std::int64_t last = 0;
    for (std::size_t dimension = 0; dimension < tensor.sizes.size(); ++dimension) {
        const std::int64_t stride = tensor.strides[dimension];
        if (stride < 0 || stride > (kLongestReach - last) / tensor.sizes[dimension]) {
            return std::nullopt;
        }
        last += (tensor.sizes[dimension] - 1) * stride;
    }
    return (last + 1) * width;
}

bool fitsItsData(const RawTensor& tensor) {
    // A stride of 0 repeats elements. Without the second bound, four bytes could take hours to read.
    constexpr std::int64_t kMostRepeatedElements = std::int64_t{1} << 24;
    const std::optional<std::int64_t> span = spannedBytes(tensor);
    return span && *span <= std::ssize(tensor.data) &&
           elementCount(tensor.sizes) <= std::max(*span, kMostRepeatedElements);
}

bool isDecodable(const RawTensor& tensor) {
    return decoderOf(tensor.dtype) != nullptr && fitsItsData(tensor);
}

bool isFloatingPoint(std::string_view dtype) {
    return dtype.find("float") != dtype.npos;
}

std::string elementText(const RawTensor& tensor, const std::vector<std::int64_t>& indices) {
    const std::int64_t position =
        std::inner_product(tensor.strides.begin(), tensor.strides.end(), indices.begin(), std::int64_t{0});
    const RawTensor element{.dtype = tensor.dtype,
                            .data = tensor.data.subspan(position * elementBytes(tensor.dtype))};
    return TensorReader(element).nextText();
}

TensorReader::TensorReader(const RawTensor& tensor)
    : tensor_(tensor),
      decode_(decoderOf(tensor.dtype)),
      width_(elementBytes(tensor.dtype)),
      left_(elementCount(tensor.sizes).value_or(0)),
      index_(tensor.sizes.size()) {}

Bytes TensorReader::nextBytes() {
    const Bytes element = tensor_.data.subspan(position_ * width_, width_);
    --left_;
    for (std::size_t dimension = index_.size(); dimension-- > 0;) {
        position_ += tensor_.strides[dimension];
        if (++index_[dimension] < tensor_.sizes[dimension]) {
            break;
        }
        position_ -= tensor_.strides[dimension] * std::exchange(index_[dimension], 0);
    }
    return element;
}

std::string TensorReader::nextText() {
    const std::string& dtype = tensor_.dtype;
    if (dtype == "int64" || dtype == "uint64") {
        const auto bits = loadNumber<std::uint64_t>(nextBytes().data());
        return dtype == "int64" ? std::to_string(static_cast<std::int64_t>(bits)) : std::to_string(bits);
    }
    const double value = next();
    if (dtype == "bool") {
        return value != 0 ? "true" : "false";
    }
    return isFloatingPoint(dtype) && dtype != "float64" ? fmt::to_string(static_cast<float>(value))
                                                        : fmt::to_string(value);
}

}  // namespace etscope
