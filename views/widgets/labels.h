// Labels that show their text as it is, whatever it holds.
#pragma once

#include <QLabel>

namespace etscope {

QLabel* plainLabel(const QString& text = {});
/// The bold title of a section.
QLabel* headingLabel(const QString& text = {}, double scale = 1);
/// A heading that loses its middle where it has too little room.
QLabel* elidedHeading();
/// Secondary text, which wraps.
QLabel* mutedLabel(const QString& text = {});
/// Code or a command line, which can be selected and copied.
QLabel* codeLabel(const QString& text = {});

}  // namespace etscope
