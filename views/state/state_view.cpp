#include "views/state/state_view.h"

#include <QEvent>
#include <utility>

namespace etscope {

StateView::StateView(WindowState& windowState, QWidget* parent) : QWidget(parent), windowState_(windowState) {
    connect(&windowState, &WindowState::profileReplaced, this, [this] { forget(); });
    connect(&windowState, &WindowState::profileChanged, this, &StateView::invalidate);
    connect(&windowState, &WindowState::filterChanged, this, &StateView::invalidate);
    connect(&windowState, &WindowState::selectionChanged, this, &StateView::scheduleCatchUp);
}

void StateView::invalidate() {
    contentIsStale_ = true;
    scheduleCatchUp();
}

void StateView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        invalidate();
    }
    QWidget::changeEvent(event);
}

void StateView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    QMetaObject::invokeMethod(this, &StateView::catchUp, Qt::QueuedConnection);
}

void StateView::scheduleCatchUp() {
    selectionIsStale_ = true;
    QMetaObject::invokeMethod(this, &StateView::catchUp, Qt::QueuedConnection);
}

void StateView::catchUp() {
    // During a change, the filter may name a method that is about to go. Its end calls again.
    if (!isVisible() || !windowState_.isOpen() || windowState_.isChanging()) {
        return;
    }
    if (std::exchange(contentIsStale_, false)) {
        refresh();
    }
    if (std::exchange(selectionIsStale_, false)) {
        showSelection();
    }
}

}  // namespace etscope
