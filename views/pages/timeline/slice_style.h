// The timeline's colours, and their legend.
#pragma once

#include "model/display/timeline/timeline.h"
#include "views/charts/drawing.h"

namespace etscope {

Fill fillOf(const Block& block);
Fill fillOf(const SiteInfo& site);
Fill moduleFill();
/// For what the filter leaves out.
Fill faded(Fill fill);

/// Only what occurs in this timeline.
Legend timelineLegend(const Timeline& timeline);

}  // namespace etscope
