#pragma once

#include <string_view>

namespace etscope {

/// An estimate for a wide sans-serif face, so that a layout depends on no font. The painter shortens what
/// still does not fit.
double textWidth(std::string_view text, double fontSize);

}  // namespace etscope
