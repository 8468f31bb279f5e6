#pragma once

#include <QWidget>

#include "views/state/window_state.h"

namespace etscope {

/// A widget that follows the window state while it is visible, and catches up when it is shown again.
/// Changes that come together cause one call. Neither function is called while no profile is open.
class StateView : public QWidget {
    Q_OBJECT

public:
    explicit StateView(WindowState& windowState, QWidget* parent = nullptr);

protected:
    WindowState& windowState() const { return windowState_; }

    /// The profile or the filter changed: ask again.
    virtual void refresh() = 0;
    /// The selection changed. Also follows each refresh().
    virtual void showSelection() {}
    /// Other files were opened, or none: drop whatever holds ids of the old ones. Called at once, even if
    /// hidden.
    virtual void forget() {}

    /// Has refresh() called, for a change to the view's own options.
    void invalidate();
    /// A new palette counts as a change, since charts and rich text keep the colours that they were given.
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void scheduleCatchUp();
    void catchUp();

    WindowState& windowState_;
    bool contentIsStale_ = true;
    bool selectionIsStale_ = true;
};

}  // namespace etscope
