#pragma once

#include <QRect>
#include <QString>
#include <algorithm>
#include <optional>

class QPainter;

namespace etscope {

/// Tells a click from a sideways drag.
class RangeDrag {
public:
    void press(int x);
    void move(int x);
    void end() { *this = {}; }

    bool isPressed() const { return pressedAt_.has_value(); }
    bool isDragging() const { return isDragging_; }
    int left() const { return std::min(pressedAt_.value_or(x_), x_); }
    int right() const { return std::max(pressedAt_.value_or(x_), x_); }

private:
    std::optional<int> pressedAt_;
    int x_ = 0;
    bool isDragging_ = false;
};

/// Shades the columns from `left` to `right` of an area, with a caption at their top.
void drawRange(QPainter& painter, const QRect& area, int left, int right, const QString& caption);

}  // namespace etscope
