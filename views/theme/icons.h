#pragma once

#include <QIcon>

#include "model/records/diagnostic.h"

namespace etscope {

/// A drawing from resources/icons in the colour of text, sharp at any size.
QIcon themedIcon(const QString& name);
QIcon severityIcon(Severity severity);
QIcon applicationIcon();

}  // namespace etscope
