// Zooming, panning and stepping, the same in every chart that has them.
#pragma once

#include <cstddef>
#include <optional>

#include "model/display/charts/viewport.h"

class QKeyEvent;
class QWheelEvent;

namespace etscope {

/// The wheel zooms about `anchor`, a fraction of the width. Sideways, or with Shift, it pans.
Viewport afterWheel(Viewport view, const QWheelEvent& event, double anchor);

/// W and S, or + and -, zoom about `anchor`; A and D pan. Absent for other keys.
std::optional<Viewport> afterKey(Viewport view, const QKeyEvent& event, double anchor);

/// The item of `count` in a row that a key leads to: Left, Right, Page Up, Page Down, Home or End. Without
/// a `current` one, steps lead to the first. Absent for other keys, and without items.
std::optional<std::size_t> itemAfterKey(std::optional<std::size_t> current, std::size_t count,
                                        const QKeyEvent& event);

}  // namespace etscope
