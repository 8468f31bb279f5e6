#pragma once

class QWidget;

namespace etscope {

/// Outlines the table, list or text of `window` that Tab has reached. Without a frame, these would show
/// the focus only on a current row, or not at all.
void ringKeyboardFocus(QWidget& window);

}  // namespace etscope
