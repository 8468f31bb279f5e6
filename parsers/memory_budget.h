#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/base/error.h"

namespace etscope {

/// Bounds what a parser builds from one file. A small file can describe a huge one by pointing at the same
/// data again and again, so its size is no bound.
class MemoryBudget {
public:
    static constexpr std::uint64_t kMegabytes = 256;

    /// Call before building `count` things of `bytesEach`. Throws FormatError once the budget is spent.
    void spend(std::uint64_t count, std::uint64_t bytesEach = 1) {
        if (count > left_ / bytesEach) {
            throw FormatError("its description of the model is over the limit of " +
                              std::to_string(kMegabytes) + " MB, so it is damaged; export it again");
        }
        left_ -= count * bytesEach;
    }

    std::uint64_t spent() const { return (kMegabytes << 20) - left_; }

    std::string copy(std::string_view text) {
        spend(text.size());
        return std::string(text);
    }

private:
    std::uint64_t left_ = kMegabytes << 20;
};

}  // namespace etscope
