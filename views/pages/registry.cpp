#include "views/pages/registry.h"

namespace etscope {

// Each page is private to its file, which defines one of these.
Page* makeOverviewPage(Session& session);
Page* makeOperatorsPage(Session& session);
Page* makeModulesPage(Session& session);
Page* makeDelegatesPage(Session& session);
Page* makeTimelinePage(Session& session);
Page* makeMemoryPage(Session& session);
Page* makeSizePage(Session& session);
Page* makeTensorsPage(Session& session);
Page* makeMethodsPage(Session& session);
Page* makeComparePage(Session& session);
Page* makeSqlPage(Session& session);

std::vector<PageEntry> allPages() {
    return {
        {"overview", "Overview", makeOverviewPage},
        {"operators", "Operators", makeOperatorsPage, {"op-types"}},
        {"modules", "Modules", makeModulesPage},
        {"delegates", "Delegates", makeDelegatesPage, {"fallbacks", "delegation"}},
        {"timeline", "Timeline", makeTimelinePage, {"runs"}},
        {"memory", "Memory", makeMemoryPage},
        {"size", "Size", makeSizePage},
        {"tensors", "Tensors", makeTensorsPage},
        {"methods", "Methods", makeMethodsPage},
        {"compare", "Compare", makeComparePage},
        {"sql", "SQL", makeSqlPage},
    };
}

}  // namespace etscope
