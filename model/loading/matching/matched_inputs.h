#pragma once

#include <memory>
#include <vector>

#include "model/loading/matching/matcher.h"
#include "model/records/bundle.h"

namespace etscope {

/// The files of a bundle that belong together. A file from another export is left out and lends no names.
struct MatchedInputs {
    const Program* program = nullptr;
    const ExportRecord* record = nullptr;
    std::unique_ptr<Matcher> matcher;
    std::vector<Diagnostic> diagnostics;
};

/// The dumps are believed first, then the program, then the record.
MatchedInputs matchInputs(const Bundle& bundle, const Trace& trace, const BackendSet& backends,
                          const Progress& progress);

}  // namespace etscope
