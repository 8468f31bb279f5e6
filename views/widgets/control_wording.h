#pragma once

#include <string>

#include "model/base/remedy.h"

namespace etscope {

/// The window's Wording: it names the menu items and fields that carry out an action.
std::string controlWording(const Remedy& remedy);

}  // namespace etscope
