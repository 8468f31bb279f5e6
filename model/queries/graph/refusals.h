// Why a node was left on the CPU: what its partitioner logged, or else what that partitioner's rules say of
// it. Where neither explains it, the reason is Unknown and the detail says what is missing.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "model/records/partitioners/reason.h"
#include "model/store/profile.h"

namespace etscope {

struct Refusal {
    Reason reason = Reason::Unknown;
    /// Stable, and listed in docs/fallbacks.md: `pow-exponent`. It is `logged` where only a log tells, and
    /// `added-by-exporter` for a kernel that no partitioner saw. Otherwise empty when the reason is Unknown,
    /// or when several backends refused by different rules.
    std::string_view rule;
    /// One sentence for each backend, with the actual value. Never empty.
    std::string detail;
    /// The operator before decomposition, or else the node's own. Empty when no node is known.
    std::string originalOp;
    /// The id of the backend that refused. Empty unless there is exactly one.
    std::string backend;
    /// A sentence on how the reason is known. Empty when there is nothing to go by.
    std::string basis;

    bool operator==(const Refusal&) const = default;
};

/// For a CPU kernel. Asking again costs nothing.
const Refusal& refusalOf(const Profile& profile, OperatorId kernel);
/// The same, for what outlives the profile.
const std::shared_ptr<const Refusal>& sharedRefusalOf(const Profile& profile, OperatorId kernel);
/// For a node of graphNodes() that the caller knows to have stayed: a delegate may take along a node that its
/// own rule refuses.
Refusal refusalOf(const Profile& profile, MethodId method, NodeId node);

}  // namespace etscope
