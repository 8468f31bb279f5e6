#pragma once

#include <optional>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

/// How far the tensors of `changed` lie from those of `base`, for the same inputs. A method's runs are paired
/// in order and pooled, and their tensors by module and shape. Rows come in the order in which `changed` ran,
/// and select its operators. Throws Error when a side has no tensor values.
Table compareTensors(const Profile& base, const Profile& changed, const Filter& filter,
                     const Progress& progress);

/// The row of compareTensors() at which the relative error grows most. Absent when there is no error.
std::optional<std::size_t> largestLoss(const Table& comparison);

/// `mse`, `snr_db` and `cosine`.
void addDifferenceColumns(Table& table);

}  // namespace etscope
