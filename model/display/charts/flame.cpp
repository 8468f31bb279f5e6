#include "model/display/charts/flame.h"

#include <algorithm>

namespace etscope {

std::vector<FlameBox> layOutFlame(const Listing& tree, std::string_view column) {
    std::vector<FlameBox> boxes;
    const std::size_t count = tree.rows.size();
    if (count == 0) {
        return boxes;
    }
    // The row that follows all those below each.
    std::vector<std::size_t> ends(count);
    for (std::size_t row = count; row-- > 0;) {
        ends[row] = row + 1;
        while (ends[row] < count && tree.rows[ends[row]].depth > tree.rows[row].depth) {
            ends[row] = ends[ends[row]];
        }
    }
    const auto costs = tree.numbersByItem(tree.head().columnIndex(column));
    std::vector<std::pair<double, std::size_t>> siblings;
    const auto addSiblings = [&](std::size_t first, std::size_t end, std::optional<std::size_t> parent) {
        siblings.clear();
        for (std::size_t row = first; row < end; row = ends[row]) {
            if (const double cost = costs[tree.rows[row].item].value_or(0); cost > 0) {
                siblings.emplace_back(-cost, row);
            }
        }
        std::ranges::sort(siblings);
        double from = parent ? boxes[*parent].from : 0;
        const int depth = parent ? boxes[*parent].depth + 1 : 0;
        for (const auto& [negated, row] : siblings) {
            boxes.push_back({row, parent, depth, from, from - negated});
            from -= negated;
        }
    };

    boxes.reserve(count);
    addSiblings(0, count, std::nullopt);
    for (std::size_t box = 0; box < boxes.size(); ++box) {
        addSiblings(boxes[box].row + 1, ends[boxes[box].row], box);
    }
    return boxes;
}

double coveredCost(const std::vector<FlameBox>& boxes, const std::vector<bool>& marked) {
    double cost = 0;
    std::vector<bool> covered = marked;
    for (std::size_t box = 0; box < boxes.size(); ++box) {
        const std::optional<std::size_t> parent = boxes[box].parent;
        if (parent && covered[*parent]) {
            covered[box] = true;
        } else if (marked[box]) {
            cost += boxes[box].to - boxes[box].from;
        }
    }
    return cost;
}

}  // namespace etscope
