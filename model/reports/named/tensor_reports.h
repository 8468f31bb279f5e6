#pragma once

#include "model/queries/contents/logged_tensors.h"
#include "model/reports/table/table.h"

namespace etscope {

/// For a row of the report `tensors`, or of compareTensors().
LoggedTensorId tensorOfRow(const Table& table, const Row& row);

}  // namespace etscope
