#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "model/records/bundle.h"
#include "model/store/database.h"

namespace etscope {

/// In et_accuracy, for an output whose method is not known. Its note says so.
constexpr std::int64_t kNoTestCase = -1;

/// Compares each run's outputs with those of its test case, from the .bpte or else the record.
void storeAccuracy(Database& database, const Bundle& bundle,
                   const std::map<BlockId, std::vector<RawTensor>>& outputs,
                   std::vector<Diagnostic>& diagnostics);

}  // namespace etscope
