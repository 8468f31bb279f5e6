#pragma once

#include <string>
#include <vector>

class QTabWidget;

namespace etscope {

class WindowState;

/// Makes each of a page's inner tabs a place of its own, so that Back retraces them. `ids` has one for each
/// tab: the page's own for the first, and then `PAGE/PART`, or a report that the registry lists.
void tieTabsToPlaces(QTabWidget& tabs, WindowState& windowState, const std::vector<std::string>& ids);

}  // namespace etscope
