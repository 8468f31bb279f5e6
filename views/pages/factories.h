// Each page is private to its file, which defines one of these.
#pragma once

namespace etscope {

class Page;
class Session;

Page* makeOverviewPage(Session& session);
Page* makeOperatorsPage(Session& session);
Page* makeModulesPage(Session& session);
Page* makeDelegatesPage(Session& session);
Page* makeTimelinePage(Session& session);
Page* makeMethodsPage(Session& session);
Page* makeMemoryPage(Session& session);
Page* makeSizePage(Session& session);
Page* makeTensorsPage(Session& session);
Page* makeComparePage(Session& session);
Page* makeSqlPage(Session& session);

}  // namespace etscope
