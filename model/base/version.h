#pragma once

#include <string_view>

namespace etscope {

std::string_view version();

}  // namespace etscope
