#include "model/queries/graph/recorded_op_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/graph/graph_nodes.h"
#include "model/store/rows.h"

namespace etscope {

RecordedOpNames::RecordedOpNames(const Profile& profile) : profile_(profile) {
    for (const auto& row : selectRows<InstructionHandleRow>(profile.database(), "ORDER BY rowid")) {
        handles_[{row.method, row.instruction, ""}].push_back(row.handle);
    }
    for (const auto& row :
         selectRows<DelegateMapRow>(profile.database(), "WHERE delegate_id != '' ORDER BY rowid")) {
        handles_[{row.method, row.instruction, row.delegateId}].push_back(row.handle);
    }
}

std::string RecordedOpNames::listFor(const SiteInfo& site) const {
    const auto handles =
        site.instruction ? handles_.find({site.method, *site.instruction, site.delegateId}) : handles_.end();
    if (handles == handles_.end()) {
        return "[]";
    }
    std::vector<std::string_view> names;
    for (const DebugHandle handle : handles->second) {
        for (const NodeRow* node : graphNodes(profile_, site.method).with({&handle, 1})) {
            if (!node->op.ends_with("getitem") && !node->op.ends_with("memory.alloc")) {
                names.emplace_back(node->op);
            }
        }
    }
    if (names.size() >= 5) {
        return fmt::format("['{}', '{}' ... '{}'] ({} total)", names[0], names[1], names.back(),
                           names.size());
    }
    return names.empty() ? "[]" : fmt::format("['{}']", fmt::join(names, "', '"));
}

}  // namespace etscope
