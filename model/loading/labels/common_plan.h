#pragma once

#include <span>

#include "model/loading/labels/catalog_builder.h"

namespace etscope {

/// The plan of an ambiguous group: its members' plans for one pattern, with only the labels on which
/// they all agree.
Plan commonPlan(CatalogBuilder& builder, MethodId group, std::span<const Plan* const> plans);

}  // namespace etscope
