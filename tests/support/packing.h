// The wrappings that files arrive in.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace etscope::test {

/// Names and contents, in order.
using NamedFiles = std::vector<std::pair<std::string, std::string>>;

enum class Packing { Stored, Deflated };

std::string zipped(const NamedFiles& files, Packing packing = Packing::Stored);
NamedFiles unzipped(std::string_view zip);
std::string gzipped(std::string_view content);
std::string base64(std::string_view content);

}  // namespace etscope::test
