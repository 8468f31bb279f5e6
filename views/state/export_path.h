#pragma once

#include <QString>

class QWidget;

namespace etscope {

class Session;

/// As askWhereToSave(), but it refuses an input of the open profile or of its baseline, through
/// Session::failed.
QString askWhereToExport(Session& session, QWidget* parent, const QString& title,
                         const QString& suggestedName, const QString& filters);

}  // namespace etscope
