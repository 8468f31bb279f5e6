#include "model/display/charts/flame.h"

#include <algorithm>

namespace etscope {
namespace {

/// The rows directly below each row; the last entry holds the roots.
std::vector<std::vector<std::size_t>> childRows(const Table& tree) {
    std::vector<std::vector<std::size_t>> children(tree.rows.size() + 1);
    std::vector<std::size_t> ancestors;
    for (std::size_t row = 0; row < tree.rows.size(); ++row) {
        while (!ancestors.empty() && tree.rows[ancestors.back()].depth >= tree.rows[row].depth) {
            ancestors.pop_back();
        }
        children[ancestors.empty() ? tree.rows.size() : ancestors.back()].push_back(row);
        ancestors.push_back(row);
    }
    return children;
}

}  // namespace

std::vector<FlameBox> layOutFlame(const Table& tree, std::string_view column) {
    const std::size_t index = tree.columnIndex(column);
    const auto cost = [&](std::size_t row) { return numberIn(tree.rows[row].cells[index]).value_or(0); };
    std::vector<FlameBox> boxes;
    const auto addSiblings = [&](std::vector<std::size_t>& rows, std::optional<std::size_t> parent) {
        std::ranges::stable_sort(rows, std::greater{}, cost);
        double from = parent ? boxes[*parent].from : 0;
        const int depth = parent ? boxes[*parent].depth + 1 : 0;
        for (const std::size_t row : rows) {
            if (cost(row) > 0) {
                boxes.push_back({row, parent, depth, from, from + cost(row)});
                from += cost(row);
            }
        }
    };

    std::vector<std::vector<std::size_t>> children = childRows(tree);
    addSiblings(children.back(), std::nullopt);
    for (std::size_t box = 0; box < boxes.size(); ++box) {
        addSiblings(children[boxes[box].row], box);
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
