#pragma once

#include <string>
#include <vector>

namespace etscope {

/// The first step turns the `et_` tables of session format version 1 into those of version 2, and so on.
/// A step sees tables without keys or views, and must leave exactly the next version's columns.
std::vector<std::string> sessionMigrations();

}  // namespace etscope
