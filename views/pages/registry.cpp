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
        {"methods", "Methods", makeMethodsPage},
    };
}

}  // namespace etscope
