#pragma once

#include <span>
#include <vector>

namespace etscope {

struct TreemapBox {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
};

/// Divides `area` among `sizes`, which are positive and descend, into boxes that are close to square.
std::vector<TreemapBox> squarify(std::span<const double> sizes, TreemapBox area);

}  // namespace etscope
