#pragma once

#include <array>
#include <string_view>

namespace etscope {

enum class Appearance { System, Light, Dark };

constexpr auto namesOf(Appearance /*unused*/) {
    return std::to_array<std::string_view>({"system", "light", "dark"});
}

/// Gives the application its style, its icon and the remembered appearance.
void installTheme();

Appearance rememberedAppearance();
/// Applies and remembers it.
void setAppearance(Appearance appearance);

}  // namespace etscope
