#include "views/state/session_view.h"

#include <QEvent>
#include <utility>

namespace etscope {

SessionView::SessionView(Session& session, QWidget* parent) : QWidget(parent), session_(session) {
    connect(&session, &Session::profileReplaced, this, [this] { forget(); });
    connect(&session, &Session::profileChanged, this, &SessionView::invalidate);
    connect(&session, &Session::filterChanged, this, &SessionView::invalidate);
    connect(&session, &Session::selectionChanged, this, &SessionView::scheduleCatchUp);
}

void SessionView::invalidate() {
    contentIsStale_ = true;
    scheduleCatchUp();
}

void SessionView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        invalidate();
    }
    QWidget::changeEvent(event);
}

void SessionView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    QMetaObject::invokeMethod(this, &SessionView::catchUp, Qt::QueuedConnection);
}

void SessionView::scheduleCatchUp() {
    selectionIsStale_ = true;
    QMetaObject::invokeMethod(this, &SessionView::catchUp, Qt::QueuedConnection);
}

void SessionView::catchUp() {
    // During a change, the filter may name a method that is about to go. Its end calls again.
    if (!isVisible() || !session_.isOpen() || session_.isChanging()) {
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
