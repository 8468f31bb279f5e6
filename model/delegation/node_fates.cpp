#include "model/delegation/node_fates.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/analysis/matching/operator_names.h"
#include "model/delegation/aten_ops.h"

namespace etscope {
namespace {

/// The nodes and instructions that share one debug handle.
struct HandleUse {
    std::vector<std::string> nodes;
    bool inDelegate = false;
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

void addInstructions(const Catalog& catalog, MethodId method,
                     std::unordered_map<DebugHandle, HandleUse>& uses) {
    for (const OperatorInfo& op : catalog.operators) {
        if (op.method != method || !op.instruction) {
            continue;
        }
        for (const DebugHandle handle : op.handles) {
            if (op.kind == OperatorKind::Delegate) {
                uses[handle].inDelegate = true;
            } else if (op.kind == OperatorKind::Kernel) {
                // The dump may name a kernel that the record's row for the same instruction cannot.
                std::string_view& name = uses[handle].kernels[*op.instruction];
                name = namesKernel(op.op) ? op.op : name;
            }
        }
    }
}

/// For a handle that is in a delegate: each of its kernels takes one node out.
void countShared(HandleUse& use, std::map<std::string, NodeFates>& fates) {
    std::int64_t unnamed = 0;
    for (const auto& [instruction, kernel] : use.kernels) {
        const auto node = std::ranges::find_if(
            use.nodes, [name = kernel](const std::string& op) { return runsNode(name, op); });
        if (kernel.empty()) {
            ++unnamed;
        } else if (node != use.nodes.end()) {
            ++fates[*node].notDelegated;
            use.nodes.erase(node);
        }
    }
    const bool conversionsFellBack = std::ranges::count_if(use.nodes, isTypeConversion) == unnamed;
    const bool someConversionFellBack = std::ranges::count_if(use.nodes, isTypeConversion) >= unnamed;
    for (const std::string& op : use.nodes) {
        NodeFates& fate = fates[op];
        if (unnamed == 0) {
            ++fate.delegated;
        } else if (isTypeConversion(op) ? conversionsFellBack : someConversionFellBack) {
            ++(isTypeConversion(op) ? fate.notDelegated : fate.delegated);
            fate.inferred = true;
        } else {
            ++fate.undecided;
        }
    }
}

}  // namespace

std::map<std::string, NodeFates> nodeFates(const Profile& profile, MethodId method) {
    std::map<std::string, NodeFates> fates;
    std::unordered_map<DebugHandle, HandleUse> uses;
    addInstructions(profile.catalog(), method, uses);
    const bool delegates = std::ranges::any_of(uses, [](const auto& use) { return use.second.inDelegate; });
    for (Statement node =
             profile.database().query("SELECT debug_handle, op FROM et_node WHERE method_id = ?", method);
         node.next();) {
        const auto handle = node.get<std::optional<DebugHandle>>(0);
        auto op = node.get<std::string>(1);
        if (handle && uses[*handle].inDelegate) {
            uses[*handle].nodes.push_back(std::move(op));
        } else {
            ++(handle || !delegates ? fates[op].notDelegated : fates[op].undecided);
        }
    }
    for (auto& [handle, use] : uses) {
        countShared(use, fates);
    }
    return fates;
}

std::optional<bool> runsPreservedOp(const Profile& profile, const OperatorInfo& kernel) {
    std::optional<bool> preserved;
    Statement node =
        profile.database().prepare("SELECT op FROM et_node WHERE method_id = ? AND debug_handle = ?");
    for (const DebugHandle handle : kernel.handles) {
        for (node.bind(kernel.method, handle); node.next();) {
            const auto op = node.get<std::string>(0);
            if (runsNode(kernel.op, op)) {
                preserved = preserved.value_or(false) || isPreservedOp(op);
            }
        }
    }
    return preserved;
}

}  // namespace etscope
