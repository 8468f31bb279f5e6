#include "views/charts/navigation.h"

#include <QKeyEvent>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

namespace etscope {
namespace {

constexpr double kZoomStep = 1.4;
constexpr double kPanStep = 0.12;

bool isShortcut(const QKeyEvent& event) {
    return event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

}  // namespace

Viewport afterWheel(Viewport view, const QWheelEvent& event, double anchor) {
    const QPointF steps = QPointF(event.angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (std::abs(steps.x()) > std::abs(steps.y())) {
        return view.panned(-steps.x() * kPanStep);
    }
    if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        return view.panned(-steps.y() * kPanStep);
    }
    return view.scaled(std::pow(kZoomStep, -steps.y()), anchor);
}

std::optional<Viewport> afterKey(Viewport view, const QKeyEvent& event, double anchor) {
    if (isShortcut(event)) {
        return std::nullopt;
    }
    switch (event.key()) {
        case Qt::Key_W:
        case Qt::Key_Plus:
        case Qt::Key_Equal:
            return view.scaled(1 / kZoomStep, anchor);
        case Qt::Key_S:
        case Qt::Key_Minus:
            return view.scaled(kZoomStep, anchor);
        case Qt::Key_A:
            return view.panned(-kPanStep);
        case Qt::Key_D:
            return view.panned(kPanStep);
        default:
            return std::nullopt;
    }
}

std::optional<std::size_t> itemAfterKey(std::optional<std::size_t> current, std::size_t count,
                                        const QKeyEvent& event) {
    if (count == 0 || isShortcut(event)) {
        return std::nullopt;
    }
    constexpr std::size_t kPages = 10;
    const bool isPage = event.key() == Qt::Key_PageUp || event.key() == Qt::Key_PageDown;
    const std::size_t step = isPage ? std::max<std::size_t>(count / kPages, 1) : 1;
    switch (event.key()) {
        case Qt::Key_Left:
        case Qt::Key_PageUp:
            return current ? *current - std::min(step, *current) : 0;
        case Qt::Key_Right:
        case Qt::Key_PageDown:
            return current ? std::min(*current + step, count - 1) : 0;
        case Qt::Key_Home:
            return 0;
        case Qt::Key_End:
            return count - 1;
        default:
            return std::nullopt;
    }
}

}  // namespace etscope
