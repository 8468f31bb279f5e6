#pragma once

#include "model/store/database.h"

namespace etscope {

/// Creates the tables of methods, graphs, operators and events. They take the prefix `et_`, because
/// the plain names belong to the reports.
void createSchema(Database& database);

}  // namespace etscope
