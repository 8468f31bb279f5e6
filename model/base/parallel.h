#pragma once

#include <cstddef>
#include <functional>

namespace etscope {

/// Calls `work(begin, end)` on parts of [0, count), using all cores when `count * stepsPerItem` is enough
/// to pay for threads. Rethrows what a part throws.
void forEachPart(std::size_t count, std::size_t stepsPerItem,
                 const std::function<void(std::size_t begin, std::size_t end)>& work);

/// The same, calling `work(index)` for each.
void forEachIndex(std::size_t count, std::size_t stepsPerItem, const std::function<void(std::size_t)>& work);

}  // namespace etscope
