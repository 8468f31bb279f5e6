#pragma once

#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"
#include "model/store/ids.h"

namespace etscope {

class Profile;

struct TensorComparison {
    /// Rows come in the order in which the new build ran, and select its operators.
    Table table;
    /// For each method, the `tensor` of the row at which most is lost. Rows that the filter hides count too.
    std::vector<LoggedTensorId> largestLosses;
    /// For each method, a sentence on that.
    std::vector<std::string> verdicts;
    /// Sentences on the tensors that are in no row, and why.
    std::vector<std::string> unpaired;
};

/// How far the tensors of `changed` lie from those of `base`, for the same inputs. A method's runs are paired
/// in order and pooled. Throws Error when a side has no tensor values.
TensorComparison compareTensors(const Profile& base, const Profile& changed, const Filter& filter,
                                const Progress& progress);

/// `mse`, `snr_db` and `cosine`.
void addDifferenceColumns(Table& table);

}  // namespace etscope
