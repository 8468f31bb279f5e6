#pragma once

#include "model/base/columns.h"
#include "model/records/partitioners/reason.h"
#include "model/store/ids.h"

namespace etscope {

// clang-format off
#define ETSCOPE_LOGGED_REFUSAL_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "The method.") \
    COLUMN(NodeId, node, "node_id", \
           "The node of `et_node`. It may still have been delegated as part of a neighbouring node's " \
           "pattern.") \
    COLUMN(std::string, backend, "backend", \
           "The backend whose partitioner logged it. `ArmBackend` stands for all of Arm's.") \
    COLUMN(Reason, reason, "reason", "The kind of reason, as etscope reads the message.") \
    COLUMN(std::string, message, "message", "The partitioner's own words.")
// clang-format on
struct LoggedRefusalRow {
    ETSCOPE_COLUMNS(ETSCOPE_LOGGED_REFUSAL_ROW)
    static constexpr TableInfo kTable{.name = "et_logged_refusal",
                                      .row = "a node that a partitioner's log says was not delegated"};
};

}  // namespace etscope
