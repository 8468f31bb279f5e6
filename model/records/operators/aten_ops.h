// Facts about ATen operators, spelled as in a record: `aten.linear.default`.
#pragma once

#include <string_view>

namespace etscope {

/// Whether export was told to keep it whole: it is ATen's, outside the core set, and not a view's `_copy`
/// form.
bool isPreservedOp(std::string_view op);

bool isViewOp(std::string_view op);
bool mutatesInput(std::string_view op);

}  // namespace etscope
