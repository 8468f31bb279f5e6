#pragma once

#include <string>

#include "model/base/remedy.h"

namespace etscope {

/// The command line's Wording: it names the flags that carry out an action.
std::string flagWording(const Remedy& remedy);

}  // namespace etscope
