#include "model/queries/graph/node_fates.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/base/module_path.h"
#include "model/queries/graph/graph_nodes.h"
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
};

/// With a record alone, a row carries its node's operator, or else a description in words.
bool namesKernel(std::string_view op) {
    return op.find(' ') == std::string_view::npos;
}

bool runsNode(std::string_view kernel, std::string_view nodeOp) {
    return kernel == nodeOp || kernelImplements(kernel, nodeOp);
}

bool isTypeConversion(std::string_view op) {
    return op.starts_with("quantized_decomposed.") || op.starts_with("dim_order_ops._to_");
}

std::unordered_map<DebugHandle, HandleUse> delegatedHandles(const Catalog& catalog, MethodId method) {
    std::unordered_map<DebugHandle, HandleUse> uses;
    for (const OperatorInfo& op : catalog.operators) {
        if (op.method == method && op.kind == OperatorKind::Delegate) {
            for (const DebugHandle handle : op.handles) {
                uses.try_emplace(handle);
            }
        }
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

/// Each of the handle's kernels takes one node out.
void countShared(HandleUse& use) {
    std::int64_t unnamed = 0;
    for (const auto& [instruction, kernel] : use.kernels) {
        const auto node = std::ranges::find_if(
            use.nodes, [name = kernel](const CountedNode& other) { return runsNode(name, other.op); });
        if (kernel.empty()) {
            ++unnamed;
        } else if (node != use.nodes.end()) {
            ++node->fates->notDelegated;
            use.nodes.erase(node);
        }
    }
    const auto conversions = std::ranges::count_if(use.nodes, isTypeConversion, &CountedNode::op);
    for (const auto& [op, fate] : use.nodes) {
        if (unnamed == 0) {
            ++fate->delegated;
        } else if (isTypeConversion(op) ? conversions == unnamed : conversions >= unnamed) {
            ++(isTypeConversion(op) ? fate->notDelegated : fate->delegated);
            fate->inferred = true;
        } else {
            ++fate->undecided;
        }
    }
}

}  // namespace

std::map<std::string, NodeFates> nodeFates(const Profile& profile, MethodId method, std::string_view module) {
    const Catalog& catalog = profile.catalog();
    std::map<std::string, NodeFates> fates;
    // Nodes of other modules still decide which node a shared handle's kernel runs.
    NodeFates elsewhere;
    std::unordered_map<DebugHandle, HandleUse> uses = delegatedHandles(catalog, method);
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

std::optional<bool> runsPreservedOp(const Profile& profile, const OperatorInfo& kernel) {
    std::optional<bool> preserved;
    for (const NodeRow* node : graphNodes(profile, kernel.method).with(kernel.handles)) {
        if (runsNode(kernel.op, node->op)) {
            preserved = preserved.value_or(false) || isPreservedOp(node->op);
        }
    }
    return preserved;
}

}  // namespace etscope
