#pragma once

#include <string>

#include "model/records/backend.h"
#include "model/records/export_record.h"
#include "model/records/program.h"

namespace etscope {

/// The first thing which shows that the two come from different exports. Empty when nothing does.
std::string recordContradiction(const ExportRecord& record, const Program& program,
                                const BackendSet& backends);

}  // namespace etscope
