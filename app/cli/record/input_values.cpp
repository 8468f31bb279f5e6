#include "app/cli/record/input_values.h"

#include <array>
#include <bit>
#include <random>

#include "model/records/tensors/tensor_reader.h"

namespace etscope {
namespace {

template <typename Value>
void appendBytesOf(Value value, std::string& bytes) {
    const auto raw = std::bit_cast<std::array<char, sizeof(Value)>>(value);
    bytes.append(raw.data(), raw.size());
}

/// To the nearest, and to the even one at a tie.
std::uint16_t bfloat16Bits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const bool isNan = (bits & 0x7fffffffU) > 0x7f800000U;
    return static_cast<std::uint16_t>(isNan ? 0x7fc0U : (bits + 0x7fffU + (bits >> 16U & 1U)) >> 16U);
}

/// Any sign and fraction, with one of the four exponents below that of 1.
std::uint16_t randomFloat16Bits(std::uint32_t random) {
    return static_cast<std::uint16_t>((random & 0x83ffU) | (11U + (random >> 16U & 3U)) << 10U);
}

}  // namespace

std::string madeUpValues(std::string_view dtype, std::int64_t count, std::size_t seed) {
    std::string bytes;
    if (dtype != "float16" && dtype != "bfloat16" && dtype != "float32" && dtype != "float64") {
        return bytes.assign(static_cast<std::size_t>(count * elementBytes(dtype)),
                            dtype == "bool" ? '\1' : '\0');
    }
    std::mt19937 generator(static_cast<std::uint32_t>(seed));
    for (std::int64_t i = 0; i < count; ++i) {
        const auto random = static_cast<std::uint32_t>(generator());
        const double value = random / 2147483648.0 - 1;
        if (dtype == "float32") {
            appendBytesOf(static_cast<float>(value), bytes);
        } else if (dtype == "float64") {
            appendBytesOf(value, bytes);
        } else {
            appendBytesOf(
                dtype == "float16" ? randomFloat16Bits(random) : bfloat16Bits(static_cast<float>(value)),
                bytes);
        }
    }
    return bytes;
}

std::string packedValues(RawTensor tensor, std::string_view dtype, const DimOrder& order) {
    const RawTensor given = tensor;
    for (std::size_t place = 0; place < order.size(); ++place) {
        tensor.sizes[place] = given.sizes[order[place]];
        tensor.strides[place] = given.strides[order[place]];
    }
    std::string bytes;
    const bool narrows = tensor.dtype != dtype;
    for (TensorReader reader(tensor); !reader.done();) {
        if (narrows) {
            appendBytesOf(bfloat16Bits(static_cast<float>(reader.next())), bytes);
        } else {
            bytes += asText(reader.nextBytes());
        }
    }
    return bytes;
}

std::string scalarValue(std::string_view kind, const std::string& text) {
    std::string bytes;
    if (kind == "int") {
        appendBytesOf(static_cast<std::int64_t>(std::stoll(text)), bytes);
    } else if (kind == "float") {
        appendBytesOf(std::strtod(text.c_str(), nullptr), bytes);
    } else if (kind == "bool") {
        appendBytesOf(text == "true", bytes);
    }
    return bytes;
}

}  // namespace etscope
