#pragma once

#include <QString>
#include <string_view>

namespace etscope {

/// A few words for the sidebar. A code that says enough is only spelled out: `failed-run` as `Failed run`.
QString diagnosticTitle(std::string_view code);

}  // namespace etscope
