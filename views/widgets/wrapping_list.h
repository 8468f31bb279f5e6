#pragma once

#include <QListWidget>

namespace etscope {

/// A short list of icons with names, which wrap. It asks for the height of its items.
class WrappingList : public QListWidget {
public:
    /// It scrolls when it has more than `mostShown` items.
    explicit WrappingList(int mostShown);

    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

protected:
    void updateGeometries() override;

private:
    int mostShown_;
};

}  // namespace etscope
