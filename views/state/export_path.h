#pragma once

#include <QString>

#include "model/exports/files/overwrite_guard.h"

class QWidget;

namespace etscope {

class WindowState;

/// As askWhereToSave(), but it refuses an input of the open profile or of its baseline, through
/// WindowState::failed. A session may replace the one that is open.
QString askWhereToExport(WindowState& windowState, QWidget* parent, const QString& title,
                         const QString& suggestedName, const QString& filters,
                         NewContent content = NewContent::Other);

}  // namespace etscope
