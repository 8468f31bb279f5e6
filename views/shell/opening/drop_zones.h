#pragma once

#include <QWidget>

namespace etscope {

class Opener;

/// Takes files that are dragged onto a window. While something is open it covers the window with two
/// targets, since a drop might mean either: open these, or add them.
class DropZones : public QWidget {
    Q_OBJECT

public:
    DropZones(Opener& opener, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool isForAdding(const QPointF& position) const;

    Opener& opener_;
    bool adding_ = false;
};

}  // namespace etscope
