#pragma once

#include <QWidget>
#include <functional>

#include "views/state/window_state.h"

class QHBoxLayout;

namespace etscope {

/// One button for each filter that is in force, which removes it. Hidden while there is none.
class FilterChips : public QWidget {
    Q_OBJECT

public:
    explicit FilterChips(WindowState& windowState);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void rebuild();
    void addChip(const QString& text, const std::function<void(Filter&)>& remove);

    WindowState& windowState_;
    QHBoxLayout* chips_;
};

}  // namespace etscope
