#include "model/records/tensors/raw_tensor.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace etscope {
namespace {

struct ScalarType {
    int number;
    std::string_view name;
    std::int64_t bytes;
};

constexpr auto kScalarTypes = std::to_array<ScalarType>({
    {0, "uint8", 1},
    {1, "int8", 1},
    {2, "int16", 2},
    {3, "int32", 4},
    {4, "int64", 8},
    {5, "float16", 2},
    {6, "float32", 4},
    {7, "float64", 8},
    {8, "complex32", 4},
    {9, "complex64", 8},
    {10, "complex128", 16},
    {11, "bool", 1},
    {12, "qint8", 1},
    {13, "quint8", 1},
    {14, "qint32", 4},
    {15, "bfloat16", 2},
    {16, "quint4x2", 1},
    {17, "quint2x4", 1},
    {18, "bits1x8", 1},
    {19, "bits2x4", 1},
    {20, "bits4x2", 1},
    {21, "bits8", 1},
    {22, "bits16", 2},
    {23, "float8_e5m2", 1},
    {24, "float8_e4m3fn", 1},
    {25, "float8_e5m2fnuz", 1},
    {26, "float8_e4m3fnuz", 1},
    {27, "uint16", 2},
    {28, "uint32", 4},
    {29, "uint64", 8},
});

/// Small enough that sums of many sizes in bytes cannot overflow.
constexpr std::int64_t kMaxElements = std::int64_t{1} << 36;

template <typename Number>
RawTensor ownedScalar(const char* dtype, Number value) {
    const auto owner = std::make_shared<const Number>(value);
    return {dtype, {}, {}, Bytes(reinterpret_cast<const std::uint8_t*>(owner.get()), sizeof value), owner};
}

}  // namespace

std::string_view runtimeDtype(int number) {
    const auto* found = std::ranges::find(kScalarTypes, number, &ScalarType::number);
    return found == kScalarTypes.end() ? std::string_view() : found->name;
}

std::int64_t elementBytes(std::string_view dtype) {
    const auto* found = std::ranges::find(kScalarTypes, dtype, &ScalarType::name);
    return found == kScalarTypes.end() ? 0 : found->bytes;
}

Shape exactShape(const std::vector<std::int64_t>& sizes) {
    Shape shape;
    shape.reserve(sizes.size());
    for (const std::int64_t size : sizes) {
        shape.push_back({size});
    }
    return shape;
}

std::optional<std::int64_t> elementCount(const std::vector<std::int64_t>& sizes) {
    std::int64_t product = 1;
    bool empty = false;
    for (const std::int64_t size : sizes) {
        if (size < 0 || size > kMaxElements / product) {
            return std::nullopt;
        }
        empty = empty || size == 0;
        product *= std::max<std::int64_t>(size, 1);
    }
    return empty ? 0 : product;
}

std::vector<std::int64_t> denseStrides(const std::vector<std::int64_t>& sizes, Bytes order) {
    std::vector<std::size_t> dimensions(sizes.size());
    std::iota(dimensions.begin(), dimensions.end(), 0);
    if (std::is_permutation(order.begin(), order.end(), dimensions.begin(), dimensions.end())) {
        dimensions.assign(order.begin(), order.end());
    }
    std::vector<std::int64_t> strides(sizes.size());
    std::int64_t stride = 1;
    for (std::size_t left = dimensions.size(); left > 0; --left) {
        strides[dimensions[left - 1]] = stride;
        stride *= std::max<std::int64_t>(sizes[dimensions[left - 1]], 1);
    }
    return strides;
}

RawTensor integerTensor(std::int64_t value) {
    return ownedScalar("int64", value);
}

RawTensor realTensor(double value) {
    return ownedScalar("float64", value);
}

}  // namespace etscope
