// A method's CPU kernels, grouped by what would have to change for a backend to take them.
#pragma once

#include <string>
#include <vector>

#include "model/queries/advice/rewrites.h"
#include "model/queries/graph/refusals.h"
#include "model/queries/time/workload.h"

namespace etscope {

struct FallbackCause {
    enum class Kind {
        /// One operator of the model became kernels of several types.
        Decomposed,
        /// Their results equal their inputs.
        NoOp,
        /// Their results are the same in every run.
        Constant,
        Refused,
    };

    Kind kind = Kind::Refused;
    /// The same in another build: the rewrite's id, or else the operator with the rule that refused it.
    std::string id;
    /// As the model's code calls it, where that is known: `scaled_dot_product_attention`.
    std::string op;
    /// Of the costliest kernel.
    Refusal refusal;
    /// Null where none is known.
    const Rewrite* rewrite = nullptr;
    std::vector<OperatorId> kernels;
    /// The quantise and dequantise kernels that feed those or take their results.
    std::vector<OperatorId> conversions;
    /// The kernels that copy their results back into a buffer.
    std::vector<OperatorId> writeBacks;
    /// Of allKernels(). 0 without runs.
    FractionalTicks mean;
    /// The copies, layout changes and conversions inside delegates that are inferred to run only because a
    /// call ends or begins at its kernels.
    std::vector<OperatorId> edges;
    /// In how many gaps between two delegate calls it is the costliest cause.
    std::int64_t splits = 0;

    std::vector<OperatorId> allKernels() const;
    /// A sentence without its full stop.
    std::string title() const;
};

/// Every kernel is in one. The costliest by the mean comes first. Empty for a method without delegates.
std::vector<FallbackCause> fallbackCauses(const Profile& profile, const Workload& workload,
                                          const Progress& progress);

}  // namespace etscope
