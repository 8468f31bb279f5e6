// What XNNPACK asks of layers with weights, and of the quantise nodes around them. Its common rules have
// passed.
#pragma once

#include "model/records/partitioners/partitioner.h"

namespace etscope::xnnpack_rules {

/// A linear layer that was turned down is decomposed; its `mm` or `addmm` is judged as the layer was.
RuleResult matrixProduct(const OfferedNode& node);
RuleResult convolution(const OfferedNode& node);
RuleResult prelu(const OfferedNode& node);
RuleResult batchNorm(const OfferedNode& node);

/// Whether a layer takes such an operator along: it quantises, dequantises or chooses their parameters.
bool belongsToQuantizedLayer(std::string_view stem);

}  // namespace etscope::xnnpack_rules
