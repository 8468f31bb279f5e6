#pragma once

#include <string>

#include "model/store/profile.h"

namespace etscope {

/// The option of etscope-cli that says the same: `--assign forward:prefill=1,12`.
std::string optionText(const Assignment& assignment);

}  // namespace etscope
