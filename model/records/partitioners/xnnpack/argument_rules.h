// What XNNPACK asks of single operators without weights. Its common rules have passed.
#pragma once

#include "model/records/partitioners/partitioner.h"

namespace etscope::xnnpack_rules {

RuleResult alpha(const OfferedNode& node);
RuleResult averagePool(const OfferedNode& node);
RuleResult cast(const OfferedNode& node);
RuleResult cloning(const OfferedNode& node);
RuleResult concatenation(const OfferedNode& node);
RuleResult elu(const OfferedNode& node);
RuleResult gelu(const OfferedNode& node);
RuleResult maximumAlong(const OfferedNode& node);
/// Also for `max_pool2d_with_indices`, which is what becomes of a pooling that was turned down.
RuleResult maxPool(const OfferedNode& node);
RuleResult mean(const OfferedNode& node);
RuleResult padding(const OfferedNode& node);
RuleResult power(const OfferedNode& node);
RuleResult silu(const OfferedNode& node);
RuleResult slice(const OfferedNode& node);
RuleResult softmax(const OfferedNode& node);
RuleResult unsqueeze(const OfferedNode& node);
RuleResult upsample(const OfferedNode& node);

}  // namespace etscope::xnnpack_rules
