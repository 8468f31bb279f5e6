#pragma once

#include <QCheckBox>

namespace etscope {

class WindowState;

/// Shows and sets Filter::foldRepeats, which all pages share.
QCheckBox* foldBox(WindowState& windowState, const QString& name);

}  // namespace etscope
