#include "views/charts/navigation.h"

#include <QKeyEvent>
#include <QWheelEvent>
#include <cmath>

namespace etscope {
namespace {

constexpr double kZoomStep = 1.4;
constexpr double kPanStep = 0.12;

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
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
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

}  // namespace etscope
