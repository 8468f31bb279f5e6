// The order in which Tab visits a window: that of its layout. Qt's own is the order in which widgets were
// made, which puts each page after all else.
#pragma once

#include <QWidgetList>

namespace etscope {

/// The visible widgets within `root` that take the keyboard, in reading order.
QWidgetList tabStopsIn(QWidget& root);

/// Gives the keyboard to the stop after or before the one that has it. False if there is none.
bool focusNextStop(QWidget& window, bool forward);

/// The same for the first stop of the next of `panes` that has any.
void focusNextPane(const QWidgetList& panes, bool forward);

}  // namespace etscope
