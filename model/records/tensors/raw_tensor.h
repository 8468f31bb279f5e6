// Tensors whose values are at hand.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

/// The name of a scalar type's number in programs, dumps and .ptd files. Empty when unknown.
std::string_view runtimeDtype(int number);
/// 0 for an unknown type.
std::int64_t elementBytes(std::string_view dtype);

Shape exactShape(const std::vector<std::int64_t>& sizes);
/// The product of `sizes`. Absent when one is negative or the product is beyond any real tensor.
std::optional<std::int64_t> elementCount(const std::vector<std::int64_t>& sizes);
/// The strides of a dense tensor whose dimensions lie in `order`, outermost first. An empty or invalid
/// order means row-major. `sizes` must have an elementCount.
std::vector<std::int64_t> denseStrides(const std::vector<std::int64_t>& sizes, Bytes order = {});

struct RawTensor {
    /// Empty for a value that is no tensor or number.
    std::string dtype;
    std::vector<std::int64_t> sizes;
    /// In elements.
    std::vector<std::int64_t> strides;
    /// From the first element on. Nothing promises that it reaches the last one.
    Bytes data;
    /// Keeps `data` alive, unless that lies in an input file.
    std::shared_ptr<const void> owner;
};

/// A number as a tensor with no dimensions.
RawTensor integerTensor(std::int64_t value);
RawTensor realTensor(double value);

/// By method: the expected outputs of each test case.
using References = std::map<std::string, std::vector<std::vector<RawTensor>>, std::less<>>;

}  // namespace etscope
