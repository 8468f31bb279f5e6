// Which nodes of a method's graph a delegate took.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/store/profile.h"

namespace etscope {

/// The nodes of one operator type.
struct NodeFates {
    std::int64_t delegated = 0;
    /// They run on the CPU, or lowering removed them.
    std::int64_t notDelegated = 0;
    /// They have no handle, or share one between a delegate and a kernel that no file names or a deleted
    /// node.
    std::int64_t undecided = 0;
    /// Some were counted by assuming that such a kernel is one of the handle's type conversions.
    bool inferred = false;
};

/// By operator, as the record spells it, of the nodes in `module` or below. Empty for a method without a
/// graph.
std::map<std::string, NodeFates> nodeFates(const Profile& profile, MethodId method,
                                           std::string_view module = {});

/// It computes nothing, so that passes delete it or turn it into a view.
bool isDispensable(std::string_view op);

/// Whether ATen's own kernel for a node's operator may be among the method's. It is not where a pass put
/// another in the node's place, as for Cortex-M.
bool mayHaveOwnKernel(const Profile& profile, MethodId method, std::string_view op);

/// Whether a CPU kernel runs a node that was kept whole for a backend. Absent without its nodes.
std::optional<bool> runsPreservedOp(const Profile& profile, const OperatorInfo& kernel);

/// The distinct operators of a method's graph, at far less cost than nodeFates().
std::vector<std::string> graphOperators(const Profile& profile, MethodId method);

}  // namespace etscope
