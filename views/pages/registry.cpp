#include "views/pages/registry.h"

namespace etscope {

// Each page is private to its file, which defines one of these.
Page* makeOverviewPage(WindowState& windowState);
Page* makeFallbacksPage(WindowState& windowState);
Page* makeModulesPage(WindowState& windowState);
Page* makeOperatorsPage(WindowState& windowState);
Page* makeDelegatesPage(WindowState& windowState);
Page* makeTimelinePage(WindowState& windowState);
Page* makeGraphPage(WindowState& windowState);
Page* makeMethodsPage(WindowState& windowState);
Page* makeMemoryPage(WindowState& windowState);
Page* makeSizePage(WindowState& windowState);
Page* makeTensorsPage(WindowState& windowState);
Page* makeComparePage(WindowState& windowState);
Page* makeSqlPage(WindowState& windowState);

std::vector<PageEntry> allPages() {
    constexpr std::string_view kAdvice = "What to do";
    constexpr std::string_view kTime = "Where the time goes";
    constexpr std::string_view kContents = "What the program holds";
    constexpr std::string_view kTools = "Tools";
    return {
        {"overview", "Overview", kAdvice, "Ctrl+1", "What to change first, and how long a run takes",
         makeOverviewPage},
        {"fallbacks",
         "Fallbacks",
         kAdvice,
         "Ctrl+2",
         "Which operators no backend accepted, and why",
         makeFallbacksPage,
         {"delegation"}},
        {"modules", "Modules", kTime, "Ctrl+3", "The time of each nn.Module", makeModulesPage},
        {"operators",
         "Operators",
         kTime,
         "Ctrl+4",
         "The time of each operator, or of each type of operator",
         makeOperatorsPage,
         {"op-types"}},
        {"delegates", "Delegates", kTime, "Ctrl+5", "The calls to each backend, and what ran inside them",
         makeDelegatesPage},
        {"timeline",
         "Timeline",
         kTime,
         "Ctrl+6",
         "Every run and operator in the order in which it happened",
         makeTimelinePage,
         {"runs"}},
        {"graph", "Graph", kTime, "Ctrl+7", "The model's data flow, coloured by where each part runs",
         makeGraphPage},
        {"methods", "Methods", kContents, "Ctrl+8", "All methods of the program side by side",
         makeMethodsPage},
        {"memory", "Memory", kContents, "Ctrl+9", "The memory that a run needs, and which tensors fill it",
         makeMemoryPage},
        {"size",
         "Size",
         kContents,
         "Ctrl+0",
         "What takes up the space in the .pte file",
         makeSizePage,
         {"duplicate-weights"}},
        {"tensors", "Tensors", kContents, "Ctrl+T",
         "The values of logged tensors, and where accuracy is lost", makeTensorsPage},
        {"compare", "Compare", kTools, "Ctrl+Shift+K", "What changed since another build of the model",
         makeComparePage},
        {"sql", "SQL", kTools, "Ctrl+L", "Your own queries over the reports and events", makeSqlPage},
    };
}

}  // namespace etscope
