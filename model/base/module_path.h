// Dotted module paths. The root's is empty, and components count whole: `blocks.1` is not in `blocks.10`.
#pragma once

#include <string>
#include <string_view>

namespace etscope {

std::string_view parentPath(std::string_view path);
std::string_view leafName(std::string_view path);
std::string_view commonAncestor(std::string_view a, std::string_view b);

/// Whether `path` is `outer` or lies below it. A `*` in `outer` stands for any one component.
bool moduleContains(std::string_view outer, std::string_view path);

/// `layers.3.attention` becomes `layers.*.attention`, and `encoder_layer_3` becomes `encoder_layer_*`.
std::string foldRepeats(std::string_view path);

}  // namespace etscope
