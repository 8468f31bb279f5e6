#pragma once

#include <cstdint>

#include "model/store/database.h"

namespace etscope {

/// In et_accuracy, for an output whose method is not known. Its note says so.
constexpr std::int64_t kNoTestCase = -1;

/// Creates the tables of methods, graphs, operators and events. They take the prefix `et_`, because
/// the plain names belong to the reports.
void createSchema(Database& database);

}  // namespace etscope
