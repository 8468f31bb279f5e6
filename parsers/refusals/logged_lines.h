// What the partitioners of XNNPACK, Vulkan, Core ML and Arm print. Other lines, and prefixes such as times,
// may stand among them.
#pragma once

#include <string_view>

#include "model/base/progress.h"
#include "parsers/refusals/refusal_words.h"

namespace etscope {

/// Also true of a partitioner that reports having refused nothing.
bool hasPartitionerLines(std::string_view text, const Progress& progress);

void readPartitionerLines(std::string_view text, const RefusalSink& add);

}  // namespace etscope
