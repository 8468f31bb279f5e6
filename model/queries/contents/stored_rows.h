#pragma once

#include <vector>

#include "model/store/profile.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

namespace etscope {

/// A whole table of what the program holds or the runs logged, in the order in which it was stored.
template <HasColumns Row>
std::vector<Row> storedRows(const Profile& profile) {
    return selectRows<Row>(profile.database(), "ORDER BY rowid");
}

}  // namespace etscope
