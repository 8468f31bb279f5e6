// Where a method's mean run goes, in the broadest terms.
#pragma once

#include <string>
#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

struct TimePart {
    /// Delegate, for all of one backend's calls, or else Kernel or Overhead.
    OperatorKind kind = OperatorKind::Kernel;
    std::string backend;
    FractionalTicks mean;
    /// Only whole runs were timed, so this overhead holds the kernels and delegates too.
    bool isWholeRun = false;
    /// The processor that the backend estimates to spend this time: `Neural Engine`.
    std::string computeUnit;
};

/// The backends, costliest first, then CPU kernels, then overhead. The parts sum to the mean run.
std::vector<TimePart> timeByBackend(const Catalog& catalog, const Workload& workload);

/// The same, with a backend's time on each of its compute units as a part before what is left of it.
std::vector<TimePart> timeByComputeUnit(const Catalog& catalog, const Workload& workload);

/// Empty when the backend names none.
std::string_view computeUnitOf(const OperatorInfo& op);

/// How far the time in delegate calls can be followed into the model. The parts sum to those calls.
struct DelegateReach {
    /// Charged to the one module that caused it.
    FractionalTicks inModules;
    /// Charged to the common ancestor of several modules.
    FractionalTicks shared;
    /// Operators that the backend added itself, such as layout transposes.
    FractionalTicks inserted;
    /// Timed operators whose module is not known.
    FractionalTicks unattributed;
    /// Around the timed operators of a call: its set-up, and the backend's own logging.
    FractionalTicks betweenOperators;

    FractionalTicks total() const;
};

DelegateReach reachOfDelegates(const Catalog& catalog, const Workload& workload);

}  // namespace etscope
