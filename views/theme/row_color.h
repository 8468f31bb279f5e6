#pragma once

#include <QColor>

#include "model/reports/table/table.h"
#include "model/store/catalog.h"

namespace etscope {

/// The colour of what a row is about: from its operators in `catalog`, or else from its `kind` and `backend`.
QColor rowColor(const Table& table, const Row& row, const Catalog* catalog = nullptr);

}  // namespace etscope
