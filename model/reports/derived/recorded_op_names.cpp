#include "model/reports/derived/recorded_op_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace etscope {

RecordedOpTypes::RecordedOpTypes(const Profile& profile) {
    MethodId method;
    DebugHandle handle;
    std::string text;
    for (const char* sql :
         {"SELECT method_id, instruction, '', debug_handle FROM et_instruction_handle ORDER BY rowid",
          "SELECT method_id, instruction, delegate_id, debug_handle FROM et_delegate_map"
          " WHERE delegate_id != '' ORDER BY rowid"}) {
        for (Statement row = profile.database().query(sql); row.next();) {
            InstructionId instruction;
            row.read(method, instruction, text, handle);
            handles_[{method, instruction, text}].push_back(handle);
        }
    }
    for (Statement row = profile.database().query(
             "SELECT method_id, debug_handle, op FROM et_node WHERE debug_handle IS NOT NULL"
             " AND op NOT LIKE '%getitem' AND op NOT LIKE '%memory.alloc' ORDER BY method_id, node_id");
         row.next();) {
        row.read(method, handle, text);
        operators_[{method, handle}].push_back(text);
    }
}

std::string RecordedOpTypes::listFor(const SiteInfo& site) const {
    const auto handles =
        site.instruction ? handles_.find({site.method, *site.instruction, site.delegateId}) : handles_.end();
    if (handles == handles_.end()) {
        return "[]";
    }
    std::vector<std::string_view> names;
    for (const DebugHandle handle : handles->second) {
        if (const auto found = operators_.find({site.method, handle}); found != operators_.end()) {
            names.insert(names.end(), found->second.begin(), found->second.end());
        }
    }
    if (names.size() >= 5) {
        return fmt::format("['{}', '{}' ... '{}'] ({} total)", names[0], names[1], names.back(),
                           names.size());
    }
    return names.empty() ? "[]" : fmt::format("['{}']", fmt::join(names, "', '"));
}

}  // namespace etscope
