// Zooming and panning, the same in every chart that has them.
#pragma once

#include <optional>

#include "model/layout/viewport.h"

class QKeyEvent;
class QWheelEvent;

namespace etscope {

/// The wheel zooms about `anchor`, a fraction of the width. Sideways, or with Shift, it pans.
Viewport afterWheel(Viewport view, const QWheelEvent& event, double anchor);

/// W and S, or + and -, zoom about `anchor`; A and D pan. Absent for other keys.
std::optional<Viewport> afterKey(Viewport view, const QKeyEvent& event, double anchor);

}  // namespace etscope
