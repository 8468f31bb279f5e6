// Enums that have one spelling in reports, in the database and on the command line.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace etscope {

/// An enum for which `namesOf` gives an array of names in the order of its values.
template <typename Enum>
concept NamedEnum = requires(Enum value) {
    namesOf(value);
};

template <NamedEnum Enum>
constexpr std::string_view nameOf(Enum value) {
    return namesOf(value)[static_cast<std::size_t>(value)];
}

template <NamedEnum Enum>
constexpr std::optional<Enum> enumNamed(std::string_view name) {
    const auto names = namesOf(Enum{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

}  // namespace etscope
