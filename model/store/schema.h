#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/store/rows.h"

namespace etscope {

struct ViewDefinition {
    std::string_view name;
    /// What one row is.
    std::string_view row;
    std::string_view select;
};

/// They take the prefix `et_`, because the plain names belong to the reports. A change to any after a
/// release needs a step in migrations.cpp.
std::vector<TableDefinition> storeTables();
/// Tables of an earlier format, which users' queries may still name.
std::span<const ViewDefinition> storeViews();

void createSchema(Database& database);

}  // namespace etscope
