// Which dimensions take the values of --sizes.
#pragma once

#include "app/cli/record/record_options.h"
#include "model/records/export_record.h"
#include "model/records/program.h"

namespace etscope {

/// Those of `chosen` that the method has as dynamic ones. With none chosen, all that vary, provided that
/// they can be one size. `record` may be null. Throws Error.
std::vector<InputDimension> variedDimensions(const ProgramMethod& method, const ExportRecord* record,
                                             const std::vector<InputDimension>& chosen);

}  // namespace etscope
