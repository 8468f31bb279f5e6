#pragma once

#include <span>

#include "model/loading/labels/catalog_builder.h"

namespace etscope {

/// The site sequence of an ambiguous group: its members' site sequences for one pattern, with only the labels
/// on which they all agree.
SiteSequence commonSequence(CatalogBuilder& builder, MethodId group,
                            std::span<const SiteSequence* const> sequences);

}  // namespace etscope
