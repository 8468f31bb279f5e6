#include "model/records/tensors/tally.h"

#include <algorithm>

#include "model/records/tensors/raw_tensor.h"

namespace etscope {
namespace {

Tally tallyUnless(bool overflowed, Tally result) {
    return overflowed || !result.known() ? Tally::unknown() : result;
}

}  // namespace

Tally operator+(Tally a, Tally b) {
    std::int64_t sum = 0;
    const bool overflowed = __builtin_add_overflow(a.count, b.count, &sum);
    return tallyUnless(overflowed, {sum, std::max(a.kind, b.kind)});
}

Tally operator*(Tally a, Tally b) {
    std::int64_t product = 0;
    const bool overflowed = __builtin_mul_overflow(a.count, b.count, &product);
    return tallyUnless(overflowed, {product, std::max(a.kind, b.kind)});
}

void addTo(std::optional<Tally>& sum, const std::optional<Tally>& more) {
    if (more) {
        sum = sum.value_or(Tally{}) + *more;
    }
}

Tally tallyOf(Extent extent) {
    return tallyUnless(extent.size < 0, {extent.size, extent.kind});
}

Tally elementsOf(const Shape& shape) {
    Tally elements{1};
    for (const Extent extent : shape) {
        elements = elements * tallyOf(extent);
    }
    return elements;
}

Tally bytesOf(const TensorType& type) {
    const Tally elements = elementsOf(type.shape);
    if (type.dtype == "qint4") {
        return {elements.count - elements.count / 2, elements.kind};
    }
    const std::int64_t width = elementBytes(type.dtype);
    return width > 0 ? elements * Tally{width} : Tally::unknown();
}

}  // namespace etscope
