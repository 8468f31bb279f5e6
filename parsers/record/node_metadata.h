// The small text formats within a graph node's metadata.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/records/export_record.h"

namespace etscope {

/// The entries of an `nn_module_stack`, outermost first. Throws FormatError past the limit on depth.
std::vector<std::string_view> splitModuleStack(std::string_view text);

/// Absent when the entry names no module. Throws FormatError past the limits on depth and length.
std::optional<ModuleFrame> parseModuleFrame(std::string_view entry);

/// A Python traceback. Of a very deep one, the innermost frames.
StackTrace parseStackTrace(std::string_view text);

/// `aten.add.Tensor` for `executorch.exir.dialects.edge.ops.aten.add.Tensor`.
std::string_view withoutDialect(std::string_view target);

/// The earliest operator in a `from_node` history, given as it stands in the file, still escaped.
std::string_view originInHistory(std::string_view escapedJson);

/// The function's own name in a `torch_fn` or `source_fn_stack`.
std::string_view calledFunction(std::string_view text);

}  // namespace etscope
