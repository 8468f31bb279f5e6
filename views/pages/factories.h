// Each page is private to its file, which defines one of these.
#pragma once

namespace etscope {

class Page;
class Session;

Page* makeOperatorsPage(Session& session);
Page* makeModulesPage(Session& session);

}  // namespace etscope
