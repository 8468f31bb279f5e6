// A method that was lowered without a partitioner.
#include <algorithm>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/advice/rewrites.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// Kernels of another library than ATen show that the program was built for its processor on purpose.
bool isAcceleratedKernel(const OperatorInfo& op) {
    return op.op.starts_with("cortex_m") || op.op.starts_with("cadence");
}

bool isForMicrocontroller(const Profile& profile) {
    return profile.timeScale().tickUnit() == TimeUnit::Cycles ||
           std::ranges::count(profile.catalog().diagnostics, "tick-assumed", &Diagnostic::code) > 0;
}

/// A convolution or a matrix product that is not known to be of a type that backends lack.
bool isWorthDelegating(const Profile& profile, const OperatorInfo& kernel) {
    const Graph& graph = typedGraph(profile, kernel.method);
    if (!isHeavyKernel(kernel.op) || !kernel.node || !graph.nodes.contains(*kernel.node)) {
        return isHeavyKernel(kernel.op);
    }
    return std::ranges::all_of(graph.nodes[*kernel.node].outputs, [&](GraphValueId output) {
        return graph.values[output].type.dtype == "float32" || graph.values[output].type.dtype == "float16";
    });
}

}  // namespace

std::vector<Advice> adviseOnMissingDelegates(const Profile& profile, const Workload& workload,
                                             const Progress& /*progress*/) {
    const Catalog& catalog = profile.catalog();
    std::vector<OperatorId> kernels;
    for (const OperatorId id : operatorsOfMethod(catalog, workload)) {
        const OperatorInfo& op = catalog.operators[id];
        if (op.kind == OperatorKind::Delegate || isAcceleratedKernel(op)) {
            return {};
        }
        if (op.kind == OperatorKind::Kernel) {
            kernels.push_back(id);
        }
    }
    std::vector<OperatorId> heavy = kernels;
    std::erase_if(heavy, [&](OperatorId id) { return !isWorthDelegating(profile, catalog.operators[id]); });
    const std::optional<Stake> stake = stakeOf(workload, heavy);
    if (heavy.empty() || (stake && stake->shareOfMedianRun < kWorthTelling)) {
        return {};
    }
    Advice advice{
        .code = "nothing-delegated",
        .cause = "nothing-delegated",
        .title = "Nothing is delegated to a backend",
        .evidence = fmt::format(
            "The whole method runs on ExecuTorch's own CPU kernels, {} of them for convolutions or matrix "
            "products{}. A backend is often many times as fast at those.",
            formatCount(std::ssize(heavy)),
            stake ? fmt::format(", which take {} of the median run", formatShare(stake->shareOfMedianRun))
                  : ""),
        .operators = std::move(kernels),
        .report = "operators"};
    if (isForMicrocontroller(profile)) {
        advice.change =
            "This looks like a microcontroller, where XNNPACK does not run. Quantise the model, and lower it "
            "for your accelerator, such as Ethos-U, or to the Cortex-M kernels.";
    } else {
        advice.change =
            "Lower the program with XNNPACK's partitioner, and link that backend into the runtime.";
        advice.python = kLowerWithXnnpack;
    }
    return {advice};
}

}  // namespace etscope
