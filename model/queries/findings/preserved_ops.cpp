#include "model/queries/findings/preserved_ops.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/queries/graph/node_fates.h"
#include "model/records/operators/aten_ops.h"

namespace etscope {
namespace {

Diagnostic leftOnCpu(const std::string& op, const std::vector<std::string>& places) {
    const bool grave = isViewOp(op) || mutatesInput(op);
    const std::string harm = grave
                                 ? fmt::format("It {}, which ExecuTorch's memory planning does not support.",
                                               isViewOp(op) ? "is a view" : "changes its input")
                                 : "It needs a CPU kernel of its own, which the runtime may lack.";
    return {grave ? Severity::Error : Severity::Warning,
            "preserved-op-on-cpu",
            fmt::format("{} was preserved from decomposition, but was not delegated to any backend ({}). {}",
                        op, fmt::join(places, ", "), harm),
            {"Unless you intend that, remove it from preserve_ops, or from the partitioner's "
             "ops_to_not_decompose."}};
}

}  // namespace

std::vector<Diagnostic> diagnosePreservedOps(const Profile& profile, const Progress& progress) {
    std::map<std::string, std::vector<std::string>> places;
    const Catalog& catalog = profile.catalog();
    for (const MethodId method : catalog.methods.ids()) {
        progress.stopIfCancelled();
        const auto mayBeLeft = [&](const std::string& op) {
            return isPreservedOp(op) && mayHaveOwnKernel(profile, method, op);
        };
        if (catalog.methods[method].kind != MethodKind::Known ||
            std::ranges::none_of(graphOperators(profile, method), mayBeLeft)) {
            continue;
        }
        for (const auto& [op, fates] : nodeFates(profile, method)) {
            if (fates.notDelegated > 0 && mayBeLeft(op)) {
                places[op].push_back(formatCount(fates.notDelegated, "node") + " of " +
                                     catalog.methods[method].name);
            }
        }
    }
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(places.size());
    for (const auto& [op, where] : places) {
        diagnostics.push_back(leftOnCpu(op, where));
    }
    return diagnostics;
}

}  // namespace etscope
