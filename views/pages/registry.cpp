#include "views/pages/registry.h"

#include "views/pages/factories.h"

namespace etscope {

std::vector<PageEntry> allPages() {
    return {
        {"operators", "Operators", makeOperatorsPage, {"op-types"}},
        {"modules", "Modules", makeModulesPage, {"module-classes"}},
    };
}

}  // namespace etscope
