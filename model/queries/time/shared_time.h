// Time that is charged to one module, though others below it take part in it. Their own time is then only
// a lower bound.
#pragma once

#include <set>
#include <span>

#include "model/queries/graph/untimed_nodes.h"

namespace etscope {

class SharedTime {
public:
    SharedTime(const Profile& profile, const Workload& workload);

    /// The rest of a call whose operators are timed has none: it is the backend's set-up.
    std::span<const ModuleId> sharersOf(const OperatorInfo& op) const;
    /// Whether the row is a whole delegate call. The record need not list all the modules that such a
    /// call serves, since passes may have folded their nodes into others.
    bool isOpaqueCall(const OperatorInfo& op) const {
        return op.kind == OperatorKind::Delegate && !opened_.contains(op.instruction);
    }

private:
    const UntimedNodes& untimed_;
    std::set<std::optional<InstructionId>> opened_;
};

}  // namespace etscope
