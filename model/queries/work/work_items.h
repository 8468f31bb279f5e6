// A method's work as a list of items, each with the module that asks for it and the row whose time holds it.
// Every node's multiply-accumulates stand in one item, so any grouping of the items adds up.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/queries/time/workload.h"
#include "model/records/tensors/tally.h"

namespace etscope {

/// For one run. Each figure is absent where nothing has a formula for it.
struct Work {
    std::optional<Tally> macs;
    std::optional<Tally> bytes;
    /// Some bytes are those of the graph's nodes, since their delegate does not say what it ran.
    bool bytesAreEstimated = false;
    /// Some of the arithmetic may lie outside the time that goes with it, so that it yields no rate.
    bool exceedsItsTime = false;

    void add(const Work& more);
};

struct WorkItem {
    Work work;
    ModuleId module;
    /// Absent for a node that no row is known to have run.
    std::optional<OperatorId> row;
    /// That row, or else the row of the node's delegate call.
    std::optional<OperatorId> place;
};

/// Empty on the CPU.
std::string_view backendOf(const Catalog& catalog, const WorkItem& item);

struct MethodWork {
    std::vector<WorkItem> items;
    std::unordered_map<OperatorId, Work> byRow;

    Work of(OperatorId row) const;
};

/// Of the rows that ran or, without runs, of the method's instructions. Asking again costs nothing.
std::shared_ptr<const MethodWork> methodWork(const Profile& profile, const Workload& workload,
                                             const Progress& progress);

/// In 10⁹ operations a second, with two for each multiply-accumulate. Absent for a bound, and for a time of
/// 0 or in cycles of an unknown clock.
std::optional<double> gigaflopsOf(const Work& work, std::optional<FractionalTicks> time,
                                  const TimeScale& scale);
/// The same for bytes, in 10⁹ a second.
std::optional<double> gigabytesPerSecondOf(const Work& work, std::optional<FractionalTicks> time,
                                           const TimeScale& scale);
/// Operations for each byte that is moved. Absent for a bound.
std::optional<double> intensityOf(const Work& work);

/// Whether a kernel or a backend's operator of this name may be a convolution, a product or attention.
bool namesProduct(std::string_view op);

}  // namespace etscope
