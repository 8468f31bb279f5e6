// What Vulkan asks of the arguments of single operators. Their types have passed.
#pragma once

#include "model/records/partitioners/partitioner.h"

namespace etscope::vulkan_rules {

RuleResult argReduction(const OfferedNode& node);
RuleResult batchNorm(const OfferedNode& node);
RuleResult convolution(const OfferedNode& node);
RuleResult copying(const OfferedNode& node);
RuleResult embedding(const OfferedNode& node);
RuleResult gridSample(const OfferedNode& node);
RuleResult indexing(const OfferedNode& node);
RuleResult padding(const OfferedNode& node);
RuleResult reduction(const OfferedNode& node);
/// For an operator whose first argument that is no tensor or list is a number to compute with.
RuleResult scalar(const OfferedNode& node);
RuleResult sizeArithmetic(const OfferedNode& node);

bool reducesOnlyLastDimension(const OfferedNode& node);

}  // namespace etscope::vulkan_rules
