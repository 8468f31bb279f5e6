#pragma once

#include "model/queries/subject.h"

class QMenu;

namespace etscope {

class WindowState;

/// Adds what can be done with a row or a slice: show it on other pages, or filter by it. Ends with a
/// separator.
void addSubjectActions(QMenu& menu, WindowState& windowState, const Subject& subject);

}  // namespace etscope
