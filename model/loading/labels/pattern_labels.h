#pragma once

#include <optional>
#include <string>

#include "model/loading/labels/catalog_builder.h"
#include "model/loading/matching/matched_inputs.h"
#include "model/store/block.h"

namespace etscope {

/// What every block with one pattern is called until the user says otherwise.
struct PatternLabel {
    MethodId method = kUnknownMethod;
    std::optional<Match> match;
    std::string label;
};

/// Adds to the catalog a site sequence for each pattern and each method that fits it.
IdVector<PatternId, PatternLabel> labelPatterns(const Trace& trace, const MatchedInputs& matched,
                                                const IdVector<CandidateId, MethodId>& methods,
                                                CatalogBuilder& builder, const Progress& progress);

}  // namespace etscope
