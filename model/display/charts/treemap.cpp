#include "model/display/charts/treemap.h"

#include <algorithm>
#include <numeric>

namespace etscope {

// It fills strips along the shorter side, and ends each when one more box would make its worst one worse.
std::vector<TreemapBox> squarify(std::span<const double> sizes, TreemapBox area) {
    std::vector<TreemapBox> boxes;
    double rest = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    while (!sizes.empty()) {
        const bool upright = area.width >= area.height;
        const double length = upright ? area.height : area.width;
        double& room = upright ? area.width : area.height;
        const auto worstRatio = [&](double sum, double smallest) {
            const double thickness = room * sum / rest;
            return std::max(length * sizes.front() / sum / thickness, thickness * sum / (length * smallest));
        };
        std::size_t count = 1;
        double sum = sizes.front();
        while (count < sizes.size() &&
               worstRatio(sum + sizes[count], sizes[count]) <= worstRatio(sum, sizes[count - 1])) {
            sum += sizes[count++];
        }
        const double thickness = room * sum / std::max(rest, sum);
        double along = 0;
        for (const double size : sizes.first(count)) {
            const double side = length * size / sum;
            boxes.push_back(upright ? TreemapBox{area.left, area.top + along, thickness, side}
                                    : TreemapBox{area.left + along, area.top, side, thickness});
            along += side;
        }
        (upright ? area.left : area.top) += thickness;
        room -= thickness;
        rest -= sum;
        sizes = sizes.subspan(count);
    }
    return boxes;
}

}  // namespace etscope
