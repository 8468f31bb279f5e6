#pragma once

#include <QString>

class QWidget;

namespace etscope {

class WindowState;

/// As askWhereToSave(), but it refuses an input of the open profile or of its baseline, through
/// WindowState::failed.
QString askWhereToExport(WindowState& windowState, QWidget* parent, const QString& title,
                         const QString& suggestedName, const QString& filters);

}  // namespace etscope
