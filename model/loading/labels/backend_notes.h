// What each backend says of the catalog's delegate calls, beside their events.
#pragma once

#include <string>

#include "model/loading/matching/exported_method.h"
#include "model/store/catalog.h"

namespace etscope {

void noteCompileSpecs(const ExportedMethod& method, MethodId id, const BackendSet& backends,
                      Catalog& catalog);
void noteCaveats(const BackendSet& backends, Catalog& catalog);

/// Why the device seems to be a microcontroller, whose ticks are seldom nanoseconds. Empty if it does not.
std::string microcontrollerSign(const Catalog& catalog, const BackendSet& backends, bool wrapped);

}  // namespace etscope
