#pragma once

#include <functional>
#include <string_view>

#include "model/records/partitioners/partitioner_log.h"

namespace etscope {

using RefusalSink = std::function<void(LoggedRefusal)>;

/// Partitioners give no codes, so this goes by their phrases. Unknown for words that fit none, or several.
Reason reasonInWords(std::string_view message);

/// `aten.add.Tensor` from any way that Python prints an operator. Empty for a function such as `getitem`.
std::string operatorInWords(std::string_view printed);

}  // namespace etscope
