// Puts what a method's partitioners logged and what their rules say into one answer for a node.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "model/queries/graph/refusals.h"
#include "model/records/partitioners/partitioner.h"
#include "model/store/tables/refusal_row.h"

namespace etscope {

class NodeJudge {
public:
    NodeJudge(const Profile& profile, MethodId method);

    /// The profile is passed anew, since it may have moved.
    Refusal judge(const Profile& profile, NodeId node) const;
    /// By a kernel's name alone. `otherwise` is the detail for a backend that has such an operator.
    Refusal judgeName(std::string_view stem, std::string_view otherwise) const;

private:
    using Ask = std::function<Refusal(const std::string& backend, const PartitionerContext&)>;

    Refusal askEach(const Ask& ask) const;

    MethodId method_;
    /// The backends of the method's delegate calls.
    std::map<std::string, PartitionerContext> backends_;
    std::map<NodeId, std::vector<LoggedRefusalRow>> logged_;
};

}  // namespace etscope
