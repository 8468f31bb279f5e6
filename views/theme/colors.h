// A colour means the same on every page. All follow the application's palette, so ask when painting,
// or again on QEvent::PaletteChange. The hues are Okabe and Ito's, which colour-blind readers tell apart.
#pragma once

#include <QColor>
#include <cstddef>
#include <string_view>

#include "model/store/catalog.h"

namespace etscope {

bool isDarkTheme();

/// An empty id, for a delegate that nothing names, has a colour too.
QColor backendColor(std::string_view backendId);
QColor kernelColor();
QColor overheadColor();
QColor operatorColor(OperatorKind kind, std::string_view backendId);

/// For time of no single kind: runs, methods and modules.
QColor neutralColor();
/// For the few things that are told apart by position, such as groups of runs.
QColor seriesColor(std::size_t index);
QColor severityColor(Severity severity);

QColor mutedTextColor();
/// Grid lines and borders.
QColor ruleColor();
/// Black or white, whichever reads better.
QColor textColorOn(const QColor& background);
/// From `from` at 0 to `to` at 1.
QColor blend(const QColor& from, const QColor& to, double amount);

}  // namespace etscope
