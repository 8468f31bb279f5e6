#pragma once

#include <optional>
#include <string>

#include "model/analysis/labels/catalog_builder.h"
#include "model/analysis/matching/trusted_export.h"
#include "model/store/block.h"

namespace etscope {

/// What every block with one pattern is called until the user says otherwise.
struct PatternLabel {
    MethodId method = kUnknownMethod;
    std::optional<Match> match;
    std::string label;
};

struct PatternLabels {
    IdVector<ExportId, MethodId> methods;
    IdVector<PatternId, PatternLabel> patterns;
};

/// Adds the export's methods to the catalog, and a plan for each pattern and each method that fits it.
PatternLabels labelPatterns(const Trace& trace, const TrustedExport& trusted, CatalogBuilder& builder,
                            const Progress& progress);

}  // namespace etscope
