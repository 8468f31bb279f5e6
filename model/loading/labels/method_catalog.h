#pragma once

#include "model/loading/labels/catalog_builder.h"
#include "model/loading/matching/exported_method.h"

namespace etscope {

/// Adds what is known of a method without any run: its modules, kernels and delegate calls.
MethodId addKnownMethod(CatalogBuilder& builder, const ExportedMethod& method);

}  // namespace etscope
