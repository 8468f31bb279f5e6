#pragma once

class QTreeView;

namespace etscope {

class ColumnLayout;

/// While columns are left out for lack of room, a `»` at the end of the view's header says so and offers
/// them. It stands above the scroll bar, so it takes no room from the others.
void addMoreColumnsButton(QTreeView& view, ColumnLayout& columns);

}  // namespace etscope
