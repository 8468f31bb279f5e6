#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "model/queries/time/workload.h"

namespace etscope {

/// Means per run. The first three sum to the workload's mean.
struct RunParts {
    /// All of every delegate call.
    FractionalTicks delegates;
    /// The same, by backend id.
    std::map<std::string, FractionalTicks> backends;
    FractionalTicks kernels;
    FractionalTicks overhead;
    /// The part of `delegates` in operators that the backend added itself.
    FractionalTicks inserted;
    /// False when only whole runs were timed: `overhead` then holds the kernels and delegates too.
    bool brokenDown = false;

    FractionalTicks& partFor(OperatorKind kind) {
        return kind == OperatorKind::Kernel ? kernels : kind == OperatorKind::Overhead ? overhead : delegates;
    }
};

RunParts partsOfRun(const Catalog& catalog, const Workload& workload);

/// What is left of such a call is the backend's set-up, not a module's work.
std::set<std::optional<InstructionId>> callsWithTimedOperators(const Catalog& catalog,
                                                               const Workload& workload);

}  // namespace etscope
