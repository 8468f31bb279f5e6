#pragma once

#include <string>
#include <string_view>

#include "model/reports/table/listing.h"

namespace etscope {

/// `12 operators · 1.20 ms per run · 34.5%`, for a table whose `per_run` and `share` do not overlap.
std::string totalOf(const Listing& listing, std::string_view noun);

}  // namespace etscope
