// A tensor's values in row-major order, whatever its strides and type.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// The bytes from its first element to the end of its last. Absent for an unknown type or impossible strides.
std::optional<std::int64_t> spannedBytes(const RawTensor& tensor);
/// Its data holds all of its elements.
bool fitsItsData(const RawTensor& tensor);
/// It fits its data, and its elements are real numbers: not complex, not packed.
bool isDecodable(const RawTensor& tensor);
bool isFloatingPoint(std::string_view dtype);

/// One element of a decodable tensor, as TensorReader::nextText() gives it. Spare indices are ignored.
std::string elementText(const RawTensor& tensor, const std::vector<std::int64_t>& indices);

class TensorReader {
public:
    /// `tensor` must outlive the reader and fit its data; for all but nextBytes(), it must be decodable.
    explicit TensorReader(const RawTensor& tensor);

    bool done() const { return left_ == 0; }
    Bytes nextBytes();
    double next() { return decode_(nextBytes().data()); }
    /// The shortest text that gives the value back in its own type.
    std::string nextText();

private:
    const RawTensor& tensor_;
    double (*decode_)(const std::uint8_t*);
    std::int64_t width_;
    std::int64_t left_;
    std::int64_t position_ = 0;
    std::vector<std::int64_t> index_;
};

}  // namespace etscope
