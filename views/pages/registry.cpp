#include "views/pages/registry.h"

namespace etscope {

// Each page is private to its file, which defines one of these.
Page* makeOverviewPage(WindowState& windowState);
Page* makeOperatorsPage(WindowState& windowState);
Page* makeModulesPage(WindowState& windowState);
Page* makeDelegatesPage(WindowState& windowState);
Page* makeTimelinePage(WindowState& windowState);
Page* makeGraphPage(WindowState& windowState);
Page* makeMemoryPage(WindowState& windowState);
Page* makeSizePage(WindowState& windowState);
Page* makeTensorsPage(WindowState& windowState);
Page* makeMethodsPage(WindowState& windowState);
Page* makeComparePage(WindowState& windowState);
Page* makeSqlPage(WindowState& windowState);

std::vector<PageEntry> allPages() {
    return {
        {"overview", "Overview", makeOverviewPage},
        {"operators", "Operators", makeOperatorsPage, {"op-types"}},
        {"modules", "Modules", makeModulesPage},
        {"delegates", "Delegates", makeDelegatesPage, {"fallbacks", "delegation"}},
        {"timeline", "Timeline", makeTimelinePage, {"runs"}},
        {"graph", "Graph", makeGraphPage},
        {"memory", "Memory", makeMemoryPage},
        {"size", "Size", makeSizePage, {"duplicate-weights"}},
        {"tensors", "Tensors", makeTensorsPage},
        {"methods", "Methods", makeMethodsPage},
        {"compare", "Compare", makeComparePage},
        {"sql", "SQL", makeSqlPage},
    };
}

}  // namespace etscope
