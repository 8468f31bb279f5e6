#pragma once

#include "model/queries/subject.h"

class QMenu;

namespace etscope {

class Session;

/// Adds what can be done with a row or a slice: show it on other pages, or filter by it. Ends with a
/// separator.
void addSubjectActions(QMenu& menu, Session& session, const Subject& subject);

}  // namespace etscope
