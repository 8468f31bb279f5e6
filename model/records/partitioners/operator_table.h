// The operators that a backend has, each with what the backend asks of it.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <map>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "model/records/operators/operator_names.h"
#include "model/records/partitioners/partitioner.h"

namespace etscope {

template <typename Demands>
class OperatorTable {
public:
    /// Each row has names such as `add.Tensor`, separated by spaces.
    OperatorTable(std::string_view backend, std::string_view release,
                  std::initializer_list<std::pair<std::string_view, Demands>> rows)
        : backend_(backend), release_(release) {
        for (const auto& [names, demands] : rows) {
            for (std::size_t start = 0; start < names.size();) {
                const std::string_view name = names.substr(start, names.find(' ', start) - start);
                demands_.emplace(name, demands);
                overloads_.emplace(kernelStem(name), name);
                start += name.size() + 1;
            }
        }
    }

    /// Null if the backend lacks it.
    const Demands* find(std::string_view overload) const {
        const auto row = demands_.find(overload);
        return row != demands_.end() ? &row->second : nullptr;
    }

    /// `op` is spelled as in a record, where one of Python's has no overload: `_operator.add`.
    Objection lacks(std::string_view op) const {
        const std::string_view name = overloadOf(op) == op ? op : nodeStem(op);
        const auto other = overloads_.find(name);
        return {Reason::UnsupportedOp, "no-such-operator",
                other == overloads_.end()
                    ? fmt::format("{} does not support the operator {}, as of {}.", backend_, name, release_)
                    : fmt::format("{} supports {} but not {}, as of {}.", backend_, other->second,
                                  overloadOf(op), release_)};
    }

    RuleResult lacksEveryOverloadOf(std::string_view stem) const {
        return overloads_.contains(stem) ? std::nullopt : RuleResult(lacks(stem));
    }

    std::string_view release() const { return release_; }

private:
    std::string_view backend_;
    std::string_view release_;
    std::map<std::string_view, Demands> demands_;
    /// The first of each stem.
    std::map<std::string_view, std::string_view> overloads_;
};

template <typename... Values>
Objection objection(Reason reason, std::string_view rule, fmt::format_string<Values...> detail,
                    Values&&... values) {
    return {reason, rule, fmt::format(detail, std::forward<Values>(values)...)};
}

}  // namespace etscope
