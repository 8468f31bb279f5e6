// Which operators a backend can do without an operator of their own. Names are spelled as in a record.
#pragma once

#include <string_view>

namespace etscope {

bool isBatchNormOp(std::string_view op);
bool isPaddingOp(std::string_view op);
/// A batch norm, or an activation that only clamps.
bool isFusableOp(std::string_view op);
/// Whether a backend can fold `fusable` into the weights or the output range of `host`, which feeds it; or
/// padding into the `host` that it feeds.
bool canAbsorb(std::string_view host, std::string_view fusable);

/// A dropout, a plain copy, or a change between floats and the integers that stand for them.
bool passesValuesOn(std::string_view op);
/// Those and the views: they vanish, and no other operator does their work.
bool needsNoWork(std::string_view op);

/// Whether a backend's own operator of this name may be a fusable one that was not fused.
bool mayRunFusableOp(std::string_view backendOp);

}  // namespace etscope
