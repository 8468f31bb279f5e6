// Sessions as bytes, changed as another tool would change them.
#pragma once

#include <string>
#include <string_view>

namespace etscope::test {

/// Of a file or folder below tests/fixtures.
std::string savedSession(std::string_view bundle);

/// Throws Error when SQLite refuses the change.
std::string editedSession(std::string_view session, const std::string& sql);

/// With a checksum that fits its changed tables, as a forger would give it.
std::string resealed(std::string_view session);

}  // namespace etscope::test
