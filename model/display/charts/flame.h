// A tree of costs as nested boxes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/reports/table/listing.h"

namespace etscope {

struct FlameBox {
    /// A position in the listing.
    std::size_t row = 0;
    /// In the list of boxes.
    std::optional<std::size_t> parent;
    int depth = 0;
    /// In the units of the listing's column.
    double from = 0;
    double to = 0;
};

/// A box for each row that costs anything, as wide as its cell in `column`. The rows are a tree in
/// pre-order. Parents come before their children, and siblings stand costliest first.
std::vector<FlameBox> layOutFlame(const Listing& tree, std::string_view column = "per_run");

/// The cost of the marked boxes, with those that lie in another marked one counted once.
double coveredCost(const std::vector<FlameBox>& boxes, const std::vector<bool>& marked);

}  // namespace etscope
