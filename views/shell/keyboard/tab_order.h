// The order in which Tab visits a window: that of its layout. Qt's own is the order in which widgets were
// made, which puts each page after all else.
#pragma once

#include <QWidgetList>

namespace etscope {

/// Gives the keyboard to the widget after or before the one that has it. False if there is none.
bool focusNextStop(QWidget& window, bool forward);

/// The same for the first widget in the next of `panes` that is shown.
void focusNextPane(const QWidgetList& panes, bool forward);

}  // namespace etscope
