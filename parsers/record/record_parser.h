#pragma once

#include "model/base/bytes.h"
#include "model/base/progress.h"
#include "model/records/export_record.h"

namespace etscope {

/// Reads an ETRecord's maps and graphs, never its weights. Throws FormatError.
ExportRecord parseRecord(Bytes bytes, const Progress& progress);

}  // namespace etscope
