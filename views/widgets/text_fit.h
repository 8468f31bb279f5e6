// Fitting text into a width without cutting through it.
#pragma once

#include <QStringList>
#include <functional>

class QFontMetrics;

namespace etscope {

/// Whether a text is narrow enough for one line.
using FitsLine = std::function<bool(const QString&)>;

FitsLine withinWidth(const QFontMetrics& metrics, int width);

/// At least one line. Lines end after a word or a part of a path; failing that after an underscore, and
/// only then anywhere. Qt's own wrapping takes a dotted path for one word. A name from a file may be of any
/// length, so a paragraph ends in `…` after some hundred characters.
QStringList wrapText(const QString& text, const FitsLine& fits);

/// The text, else as many of its first words as fit before `…`, else nothing.
QString leadingWords(const QString& text, const FitsLine& fits);

}  // namespace etscope
