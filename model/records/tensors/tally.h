// Counts that are made from tensors' sizes, and so are only as certain as those.
#pragma once

#include <cstdint>
#include <optional>

#include "model/records/tensors/tensor_type.h"

namespace etscope {

/// Arithmetic keeps the weaker of two kinds. A result that would overflow is unknown.
struct Tally {
    std::int64_t count = 0;
    Extent::Kind kind = Extent::Kind::Exact;

    static constexpr Tally unknown() { return {0, Extent::Kind::Unknown}; }

    bool isExact() const { return kind == Extent::Kind::Exact; }
    bool isBound() const { return kind == Extent::Kind::AtMost; }
    /// The count or its bound.
    std::optional<std::int64_t> known() const {
        return kind == Extent::Kind::Unknown ? std::nullopt : std::optional(count);
    }
    bool operator==(const Tally&) const = default;
};

Tally operator+(Tally a, Tally b);
Tally operator*(Tally a, Tally b);
/// A sum that stays absent until something is added.
void addTo(std::optional<Tally>& sum, const std::optional<Tally>& more);

Tally tallyOf(Extent extent);
Tally elementsOf(const Shape& shape);
/// Of a dense tensor.
Tally bytesOf(const TensorType& type);

}  // namespace etscope
