#include "model/exports/npy_writer.h"

#include <array>
#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/records/tensors/tensor_reader.h"

namespace etscope {
namespace {

bool needsWidening(std::string_view dtype) {
    return dtype == "bfloat16" || dtype.starts_with("float8");
}

std::string numpyType(std::string_view dtype) {
    char letter = 'u';
    if (isFloatingPoint(dtype)) {
        letter = 'f';
    } else if (dtype == "complex64" || dtype == "complex128") {
        letter = 'c';
    } else if (dtype.starts_with("int") || dtype.starts_with("qint")) {
        letter = 'i';
    } else if (dtype == "bool") {
        letter = 'b';
    }
    const std::int64_t width = needsWidening(dtype) ? 4 : elementBytes(dtype);
    return fmt::format("{}{}{}", width == 1 ? '|' : '<', letter, width);
}

}  // namespace

void writeNpy(const RawTensor& tensor, std::ostream& out) {
    constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t kAlignment = 64;
    std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", numpyType(tensor.dtype),
                    fmt::join(tensor.sizes, ", "), tensor.sizes.size() == 1 ? "," : "");
    header.append(kAlignment - 1 - (kMagic.size() + 2 + header.size()) % kAlignment, ' ');
    header += '\n';
    out << kMagic << static_cast<char>(header.size() & 0xffU) << static_cast<char>(header.size() >> 8U)
        << header;

    const bool widens = needsWidening(tensor.dtype);
    for (TensorReader reader(tensor); !reader.done();) {
        if (widens) {
            const auto bytes =
                std::bit_cast<std::array<char, sizeof(float)>>(static_cast<float>(reader.next()));
            out << std::string_view(bytes.data(), bytes.size());
        } else {
            out << asText(reader.nextBytes());
        }
    }
}

}  // namespace etscope
