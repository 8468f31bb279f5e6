#pragma once

#include "model/loading/matching/exported_method.h"
#include "model/store/database.h"
#include "model/store/ids.h"

namespace etscope {

/// Stores the data flow between a method's instructions and within their blobs. Does nothing for a method
/// whose record has a graph, which says more.
void storeProgramGraph(Database& database, const ExportedMethod& method, MethodId id,
                       const BackendSet& backends);

}  // namespace etscope
