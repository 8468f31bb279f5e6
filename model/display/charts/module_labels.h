#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace etscope {

/// What a module's box may read within its parent's, the best first. None is a bare number: a member of a
/// list keeps the list's name, or else goes by its class.
std::vector<std::string> moduleLabels(std::string_view parent, std::string_view path,
                                      std::string_view className);

}  // namespace etscope
