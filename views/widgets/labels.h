// Labels that show their text as it is, whatever it holds.
#pragma once

#include <QLabel>

namespace etscope {

QLabel* plainLabel(const QString& text = {});
/// It wraps, and keeps a long name whole where it can.
QLabel* wrappingLabel(const QString& text = {});
/// The bold title of a section. It wraps.
QLabel* headingLabel(const QString& text = {}, double scale = 1);
/// Secondary text, which wraps.
QLabel* mutedLabel(const QString& text = {});
/// A sentence that wraps, and can be selected with the mouse.
QLabel* selectableLabel(const QString& text = {});
/// Code or a command line, which can be selected and copied.
QLabel* codeLabel(const QString& text = {});

}  // namespace etscope
