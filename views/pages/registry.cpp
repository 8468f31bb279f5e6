#include "views/pages/registry.h"

#include "views/pages/factories.h"

namespace etscope {

std::vector<PageEntry> allPages() {
    return {
        {"overview", "Overview", makeOverviewPage},
        {"operators", "Operators", makeOperatorsPage, {"op-types"}},
        {"modules", "Modules", makeModulesPage, {"module-classes"}},
        {"delegates", "Delegates", makeDelegatesPage, {"fallbacks", "delegation", "counters", "phases"}},
        {"timeline", "Timeline", makeTimelinePage, {"runs"}},
        {"memory", "Memory", makeMemoryPage, {"peak-tensors", "lifetimes", "allocations"}},
        {"size",
         "Size",
         makeSizePage,
         {"size-items", "method-io", "program-ops", "constants", "external-weights"}},
        {"tensors", "Tensors", makeTensorsPage, {"accuracy"}},
        {"methods", "Methods", makeMethodsPage},
        {"compare", "Compare", makeComparePage},
        {"sql", "SQL", makeSqlPage},
    };
}

}  // namespace etscope
