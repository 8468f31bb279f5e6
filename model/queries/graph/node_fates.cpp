#include "model/queries/graph/node_fates.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/base/module_path.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/last_result.h"
#include "model/records/operators/aten_ops.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

struct CountedNode {
    std::string_view op;
    NodeFates* fates = nullptr;
};

/// The nodes and instructions that share one debug handle of a delegate.
struct HandleUse {
    std::vector<CountedNode> nodes;
    /// The name of each CPU instruction's kernel; empty where no file gives it.
    std::map<InstructionId, std::string_view> kernels;
    /// How often delegate calls list it: once for each node that they were given.
    std::int64_t listings = 0;
};

/// With a record alone, a row carries its node's operator, or else a description in words.
bool namesKernel(std::string_view op) {
    return op.find(' ') == std::string_view::npos;
}

bool runsNode(std::string_view kernel, std::string_view nodeOp) {
    return kernel == nodeOp || kernelImplements(kernel, nodeOp);
}

bool isTypeConversion(std::string_view op) {
    return isQuantizeOp(op) || op.starts_with("dim_order_ops._to_");
}

std::unordered_map<DebugHandle, HandleUse> delegatedHandles(const Profile& profile, MethodId method) {
    const Catalog& catalog = profile.catalog();
    std::unordered_map<DebugHandle, HandleUse> uses;
    for (const InstructionHandleRow& row : handlesOfCalls(profile, method)) {
        ++uses[row.handle].listings;
    }
    for (const OperatorInfo& op : catalog.operators) {
        if (op.method != method || op.kind != OperatorKind::Kernel) {
            continue;
        }
        for (const DebugHandle handle : op.handles) {
            if (const auto use = uses.find(handle); use != uses.end()) {
                // The dump may name a kernel that the record's row for the same instruction cannot.
                std::string_view& name = use->second.kernels[*op.instruction];
                name = namesKernel(op.op) ? op.op : name;
            }
        }
    }
    return uses;
}

/// Nodes that no kernel runs were delegated, unless they outnumber what the calls were given. Of each
/// operator, only as many count as delegated or as deleted as must have been.
void countWithoutKernel(const HandleUse& use, bool kernelsExplained) {
    const std::int64_t gone = std::max<std::int64_t>(std::ssize(use.nodes) - use.listings, 0);
    const std::int64_t dispensable = std::ranges::count_if(use.nodes, isDispensable, &CountedNode::op);
    const bool anyMayBeGone = !kernelsExplained || dispensable < gone;
    const std::int64_t suspects = anyMayBeGone ? std::ssize(use.nodes) : dispensable;
    std::map<NodeFates*, std::int64_t> counts;
    for (const auto& [op, fates] : use.nodes) {
        ++(anyMayBeGone || isDispensable(op) ? counts[fates] : fates->delegated);
    }
    for (const auto& [fates, count] : counts) {
        const std::int64_t delegated = std::max<std::int64_t>(count - gone, 0);
        const std::int64_t deleted = std::max<std::int64_t>(gone - (suspects - count), 0);
        fates->delegated += delegated;
        fates->notDelegated += deleted;
        fates->undecided += count - delegated - deleted;
    }
}

/// Each of the handle's kernels takes one node out.
void countShared(HandleUse& use) {
    std::int64_t unnamed = 0;
    bool kernelsExplained = true;
    for (const auto& [instruction, kernel] : use.kernels) {
        const auto node = std::ranges::find_if(
            use.nodes, [name = kernel](const CountedNode& other) { return runsNode(name, other.op); });
        if (kernel.empty()) {
            ++unnamed;
        } else if (node != use.nodes.end()) {
            ++node->fates->notDelegated;
            use.nodes.erase(node);
        } else {
            kernelsExplained = false;
        }
    }
    if (unnamed == 0) {
        countWithoutKernel(use, kernelsExplained);
        return;
    }
    const auto conversions = std::ranges::count_if(use.nodes, isTypeConversion, &CountedNode::op);
    for (const auto& [op, fate] : use.nodes) {
        if (isTypeConversion(op) ? conversions == unnamed : conversions >= unnamed) {
            ++(isTypeConversion(op) ? fate->notDelegated : fate->delegated);
            fate->inferred = true;
        } else {
            ++fate->undecided;
        }
    }
}

}  // namespace

bool isDispensable(std::string_view op) {
    constexpr auto kStems =
        std::to_array<std::string_view>({"view_copy", "alias_copy", "detach_copy", "clone",
                                         "_clone_dim_order", "_to_copy", "_to_dim_order_copy"});
    return std::ranges::count(kStems, nodeStem(op)) > 0 || nodeStem(op).starts_with("_assert");
}

std::map<std::string, NodeFates> nodeFates(const Profile& profile, MethodId method, std::string_view module) {
    const Catalog& catalog = profile.catalog();
    std::map<std::string, NodeFates> fates;
    // Nodes of other modules still decide which node a shared handle's kernel runs.
    NodeFates elsewhere;
    std::unordered_map<DebugHandle, HandleUse> uses = delegatedHandles(profile, method);
    for (const NodeRow& node : graphNodes(profile, method).all()) {
        const std::optional<DebugHandle> handle = node.handle;
        const std::optional<ModuleId> owner = node.module;
        const bool counts = module.empty() || (owner && catalog.modules.contains(*owner) &&
                                               moduleContains(module, catalog.modules[*owner].path));
        NodeFates& fate = counts ? fates[node.op] : elsewhere;
        if (const auto use = handle ? uses.find(*handle) : uses.end(); use != uses.end()) {
            use->second.nodes.push_back({node.op, &fate});
        } else {
            ++(handle || uses.empty() ? fate.notDelegated : fate.undecided);
        }
    }
    for (auto& [handle, use] : uses) {
        countShared(use);
    }
    return fates;
}

bool mayHaveOwnKernel(const Profile& profile, MethodId method, std::string_view op) {
    const Catalog& catalog = profile.catalog();
    const bool timed = std::ranges::any_of(catalog.sites, [&](const SiteInfo& site) {
        return site.method == method &&
               (site.role == SiteRole::Kernel || site.role == SiteRole::DelegateCall);
    });
    if (!timed && !catalog.has(FileKind::Program)) {
        return true;
    }
    const auto kernels = lastResult(profile, method, [&] {
        std::set<std::string_view> names;
        for (const OperatorInfo& kernel : catalog.operators) {
            if (kernel.method == method && kernel.kind == OperatorKind::Kernel) {
                names.insert(kernel.op);
            }
        }
        return names;
    });
    return std::ranges::any_of(*kernels, [&](std::string_view kernel) {
        return (kernel.starts_with("aten::") || withoutNamespace(kernel) == kernel) &&
               kernelImplements(kernel, op);
    });
}

std::optional<bool> runsPreservedOp(const Profile& profile, const OperatorInfo& kernel) {
    std::optional<bool> preserved;
    for (const NodeRow* node : graphNodes(profile, kernel.method).runBy(kernel)) {
        if (node->id == kernel.node || runsNode(kernel.op, node->op)) {
            preserved = preserved.value_or(false) || isPreservedOp(node->op);
        }
    }
    return preserved;
}

std::vector<std::string> graphOperators(const Profile& profile, MethodId method) {
    std::set<std::string_view> operators;
    for (const NodeRow& node : graphNodes(profile, method).all()) {
        operators.insert(node.op);
    }
    return {operators.begin(), operators.end()};
}

}  // namespace etscope
