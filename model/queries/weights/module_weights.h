#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "model/queries/filter.h"
#include "model/store/profile.h"

namespace etscope {

/// The stored weights that a module and all below it read. One that several of them share counts once.
struct ModuleWeight {
    std::int64_t bytes = 0;
    /// The part of that whose module was inferred.
    std::int64_t inferred = 0;
    /// The part that is whole blobs, which hold code too.
    std::int64_t inBlobs = 0;
    /// Charged to an ancestor, though some of it may be this module's. 0 if that could hardly matter.
    std::int64_t unsplit = 0;
    /// The largest one, which tells in what type the module is stored.
    std::int64_t largestBytes = 0;
    std::string largestDtype;

    /// Absent when all that it may have is unsplit.
    std::optional<std::int64_t> known() const {
        return bytes > 0 || unsplit == 0 ? std::optional(bytes) : std::nullopt;
    }
};

/// By path, folded if the filter says so. A module that is not listed has no weights.
using ModuleWeights = std::map<std::string, ModuleWeight, std::less<>>;

/// Of the operators on the filter's backend. Absent unless a program tells the method's weights.
std::optional<ModuleWeights> moduleWeights(const Profile& profile, MethodId method, const Filter& filter);

}  // namespace etscope
