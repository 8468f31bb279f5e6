#pragma once

#include "views/pages/graph/graph_painter.h"

class QWidget;

namespace etscope {

/// Asks for a file, and writes the whole picture to it as SVG or PNG. Tells the user of a failure.
void saveGraphAs(const GraphPicture& picture, GraphColors colors, QWidget* parent);

}  // namespace etscope
