#include "model/records/graph/argument.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace etscope {
namespace {

std::span<const Argument> itemsFrom(const ArgumentList& arguments, ArgumentList::const_iterator first) {
    return {first, std::find_if(first, arguments.end(),
                                [&](const Argument& item) { return item.position != first->position; })};
}

std::string pythonLiteral(const Argument& item) {
    switch (item.kind) {
        case ArgumentKind::None:
            return "None";
        case ArgumentKind::Integer:
            return item.integer ? std::to_string(*item.integer) : "?";
        case ArgumentKind::Boolean:
            return item.integer == 1 ? "True" : "False";
        case ArgumentKind::Real: {
            const std::string text = item.real ? fmt::to_string(*item.real) : "nan";
            return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
        }
        case ArgumentKind::Text:
            return '\'' + item.text + '\'';
        case ArgumentKind::EmptyList:
            return "[]";
        default:
            return item.text;
    }
}

}  // namespace

std::span<const Argument> argumentNamed(const ArgumentList& arguments, std::string_view name) {
    return itemsFrom(arguments, std::ranges::find(arguments, name, &Argument::name));
}

std::vector<std::string> formatScalarArguments(const ArgumentList& arguments) {
    std::vector<std::string> lines;
    for (auto next = arguments.begin(); next != arguments.end();) {
        const std::span<const Argument> items = itemsFrom(arguments, next);
        next += std::ssize(items);
        if (std::ranges::any_of(items, [](const Argument& item) {
                return item.kind == ArgumentKind::Tensor || item.kind == ArgumentKind::Other;
            })) {
            continue;
        }
        std::vector<std::string> values(items.size());
        std::ranges::transform(items, values.begin(), pythonLiteral);
        const Argument& first = items.front();
        const std::string value =
            first.item == Argument::kNoItem ? values.front() : fmt::format("[{}]", fmt::join(values, ", "));
        lines.push_back(first.name.empty() ? value : first.name + '=' + value);
    }
    return lines;
}

}  // namespace etscope
