// One operator has a different name on each backend and for each data type.
#pragma once

#include <string>
#include <string_view>

namespace etscope {

/// Without layout and data type: `Convolution IGEMM` for `Convolution (NHWC, F32) IGEMM`.
std::string untypedName(std::string_view op);

/// What backends agree on: `convolution` for that, for `aten::convolution.out` and for
/// `et_vk.conv_with_clamp.default`.
std::string operatorFamily(std::string_view op);

}  // namespace etscope
