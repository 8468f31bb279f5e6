#include "model/queries/contents/inner_tensor_modules.h"

#include <algorithm>

#include "model/base/module_path.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/records/operators/operator_names.h"
#include "model/store/rows.h"

namespace etscope {

InnerTensorModules::InnerTensorModules(const Profile& profile) : profile_(profile) {
    for (const SiteInfo& site : profile.catalog().sites) {
        if (site.role == SiteRole::Counter && site.perOperator) {
            counted_.try_emplace({site.method, site.instruction, site.label}, site.module);
        }
    }
    for (DelegateMapRow& row : selectRows<DelegateMapRow>(profile.database())) {
        mapped_.emplace(Key(row.method, row.instruction, std::move(row.delegateId)), row.handle);
    }
}

std::optional<std::string> InnerTensorModules::find(const OperatorInfo& call,
                                                    const std::string& delegateId) const {
    const auto& modules = profile_.catalog().modules;
    const std::string name(nodeNameInTensorId(delegateId));
    if (const auto counter = counted_.find({call.method, call.instruction, name});
        counter != counted_.end()) {
        return counter->second ? std::optional(modules[*counter->second].path) : std::nullopt;
    }
    // A map may list other calls' tensors too.
    std::vector<DebugHandle> handles;
    const auto [first, last] = mapped_.equal_range({call.method, call.instruction, delegateId});
    for (auto entry = first; entry != last; ++entry) {
        if (std::ranges::binary_search(call.handles, entry->second)) {
            handles.push_back(entry->second);
        }
    }
    std::optional<std::string> common;
    for (const NodeRow* node : graphNodes(profile_, call.method).with(handles)) {
        if (node->module && modules.contains(*node->module) && !isQuantizeOp(node->op)) {
            const std::string& path = modules[*node->module].path;
            common = common ? std::string(commonAncestor(*common, path)) : path;
        }
    }
    return common;
}

}  // namespace etscope
