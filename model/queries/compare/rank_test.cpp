#include "model/queries/compare/rank_test.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace etscope {
namespace {

/// `ties` is the sum of t³ - t over the groups of t equal samples.
double pValueOf(double u, double a, double b, double ties) {
    const double n = a + b;
    const double variance = a * b == 0 ? 0 : a * b / 12 * (n + 1 - ties / (n * (n - 1)));
    if (variance <= 0) {
        return 1;
    }
    return std::erfc(std::max(std::abs(u - a * b / 2) - 0.5, 0.0) / std::sqrt(2 * variance));
}

}  // namespace

double rankTest(std::span<const double> a, std::span<const double> b) {
    std::vector<double> first(a.begin(), a.end());
    std::vector<double> second(b.begin(), b.end());
    std::sort(first.begin(), first.end());
    std::sort(second.begin(), second.end());
    double u = 0;
    double ties = 0;
    for (auto x = first.begin(), y = second.begin(); x != first.end() || y != second.end();) {
        const double value = y == second.end() || (x != first.end() && *x < *y) ? *x : *y;
        const auto afterX = std::upper_bound(x, first.end(), value);
        const auto afterY = std::upper_bound(y, second.end(), value);
        const auto inFirst = static_cast<double>(afterX - x);
        const auto inSecond = static_cast<double>(afterY - y);
        u += inFirst * (static_cast<double>(y - second.begin()) + inSecond / 2);
        const double equal = inFirst + inSecond;
        ties += equal * equal * equal - equal;
        x = afterX;
        y = afterY;
    }
    return pValueOf(u, static_cast<double>(a.size()), static_cast<double>(b.size()), ties);
}

double smallestPValue(std::size_t a, std::size_t b) {
    return pValueOf(0, static_cast<double>(a), static_cast<double>(b), 0);
}

std::vector<double> holmAdjusted(std::span<const double> pValues) {
    std::vector<std::size_t> order(pValues.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return pValues[i]; });
    std::vector<double> adjusted(pValues.size());
    double highest = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        highest = std::max(highest, pValues[order[rank]] * static_cast<double>(order.size() - rank));
        adjusted[order[rank]] = std::min(highest, 1.0);
    }
    return adjusted;
}

}  // namespace etscope
