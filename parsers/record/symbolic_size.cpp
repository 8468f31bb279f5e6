#include "parsers/record/symbolic_size.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace etscope {
namespace {

/// Evaluates an expression with each symbol at its greatest. NaN stands for "no bound", and spreads.
class BoundEvaluator {
public:
    BoundEvaluator(std::string_view text, const SymbolBounds& bounds) : rest_(text), bounds_(bounds) {}

    Extent evaluate() {
        // PyTorch writes "no bound" as a number near the top of 64 bits.
        constexpr double kLargestBound = 1e15;
        const Term result = sum();
        if (!rest_.empty() || std::isnan(result.value) || result.value < 0 || result.value > kLargestBound) {
            return {0, Extent::Kind::Unknown};
        }
        return {static_cast<std::int64_t>(result.value),
                result.varies ? Extent::Kind::AtMost : Extent::Kind::Exact};
    }

private:
    struct Term {
        double value = std::numeric_limits<double>::quiet_NaN();
        bool varies = false;
    };

    bool take(std::string_view token) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    Term sum() {
        Term total = product();
        for (bool adds = take("+"); adds || take("-"); adds = take("+")) {
            const Term term = product();
            total = adds || !term.varies
                        ? Term{total.value + (adds ? term.value : -term.value), total.varies || term.varies}
                        : Term{};
        }
        return total;
    }

    Term product() {
        Term total = factor();
        for (bool multiplies = take("*"); multiplies || take("//"); multiplies = take("*")) {
            const Term term = factor();
            if (multiplies && total.value >= 0 && term.value >= 0) {
                total = {total.value * term.value, total.varies || term.varies};
            } else if (!multiplies && !term.varies && term.value > 0) {
                total.value = std::floor(total.value / term.value);
            } else {
                total = {};
            }
        }
        return total;
    }

    Term factor() {
        const Term base = atom();
        if (!take("**")) {
            return base;
        }
        const Term power = atom();
        return base.value >= 0 && power.value > 0 && !power.varies
                   ? Term{std::pow(base.value, power.value), base.varies}
                   : Term{};
    }

    Term atom() {
        if (take("(")) {
            const Term inner = sum();
            return take(")") ? inner : Term{};
        }
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" +-*/()"));
        rest_.remove_prefix(word.size());
        if (const auto symbol = bounds_.find(word); symbol != bounds_.end()) {
            return {static_cast<double>(symbol->second), true};
        }
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        return error == std::errc() && end == word.data() + word.size() ? Term{static_cast<double>(number)}
                                                                        : Term{};
    }

    std::string_view rest_;
    const SymbolBounds& bounds_;
};

}  // namespace

Extent boundOfSize(std::string_view expression, const SymbolBounds& bounds) {
    // This also bounds the depth of recursion.
    constexpr std::size_t kLongestExpression = 512;
    if (const auto stated = bounds.find(expression); stated != bounds.end()) {
        return BoundEvaluator("s", {{"s", stated->second}}).evaluate();
    }
    return expression.size() > kLongestExpression ? Extent{0, Extent::Kind::Unknown}
                                                  : BoundEvaluator(expression, bounds).evaluate();
}

}  // namespace etscope
