#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/error.h"
#include "model/base/module_path.h"
#include "model/queries/time/workload.h"

namespace etscope {

void checkFilter(const Profile& profile, const Filter& filter) {
    groupRuns(profile, filter);
    if (filter.runs && !filter.runs->empty() && !profile.blocks().contains(filter.runs->first())) {
        throw Error(
            fmt::format("there is no block {}; the ETDump has {} blocks (loads and runs), numbered from 0",
                        filter.runs->first().value(), profile.blocks().size()));
    }
    const Catalog& catalog = profile.catalog();
    if (filter.module && std::ranges::none_of(catalog.modules, [&](const ModuleInfo& module) {
            return moduleContains(*filter.module, module.path);
        })) {
        throw Error(fmt::format("there is no module {}; `report modules` lists them", *filter.module));
    }
    if (filter.backend && !filter.backend->empty() &&
        std::ranges::count(catalog.operators, *filter.backend, &OperatorInfo::backend) == 0) {
        std::set<std::string_view> backends;
        for (const OperatorInfo& op : catalog.operators) {
            backends.insert(op.backend.empty() ? std::string_view("'' (the CPU)") : op.backend);
        }
        throw Error(fmt::format("there is no backend {}; the backends are {}", *filter.backend,
                                fmt::join(backends, ", ")));
    }
}

}  // namespace etscope
