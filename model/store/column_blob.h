// Columns of integers as blobs: little-endian, four bytes each when all fit, else eight.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/ticks.h"

namespace etscope {

/// The result points into `buffer`.
Bytes packColumn(std::span<const Ticks> values, std::vector<std::uint8_t>& buffer);

/// Throws FormatError unless the blob holds `count` values.
void unpackColumn(Bytes blob, std::size_t count, std::vector<Ticks>& into);

}  // namespace etscope
