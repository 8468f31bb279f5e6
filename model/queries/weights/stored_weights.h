// The weights of the program and its .ptd files, as read back from the store.
#pragma once

#include <vector>

#include "model/store/profile.h"
#include "model/store/tables/weight_rows.h"

namespace etscope {

struct StoredWeight : WeightRow {
    /// In the order of methods and instructions. None for data that nothing in the program reads.
    std::vector<WeightUseRow> uses;

    /// The use that names it: the first that has a name, else the first. A blank one if there is none.
    const WeightUseRow& mainUse() const;
};

using StoredWeights = IdVector<WeightId, StoredWeight>;

/// Read once, and kept in Profile::cache(). Empty for a session of format 1 or 2. Throws FormatError when
/// the tables contradict each other.
const StoredWeights& storedWeights(const Profile& profile);

/// Its name, else what it is and where: `bias of stem.conv`.
std::string weightTitle(const WeightUseRow& use);

/// Bounds a size, so that no sum overflows whatever a damaged file states.
std::int64_t plausibleBytes(std::int64_t bytes);

/// The size of the program and of the weights that it keeps elsewhere.
std::int64_t modelBytes(const Profile& profile);

}  // namespace etscope
