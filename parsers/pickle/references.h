#pragma once

#include <string>

#include "model/base/bytes.h"
#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// Reads reference outputs from a bare pickle or from what `torch.save` wrote. The result owns its data.
/// Throws FormatError, whose message is only the cause.
References parseReferences(std::string content);

/// The reference outputs in an ETRecord; none when it has none.
References readRecordedReferences(Bytes record);

}  // namespace etscope
