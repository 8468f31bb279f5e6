// Lengths are pixels at a zoom of 1, and y grows downwards.
#pragma once

namespace etscope {

struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;
};

struct Rect {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
    Point corner() const { return {left, top}; }
    Point centre() const { return {left + width / 2, top + height / 2}; }
    bool contains(Point point) const {
        return point.x >= left && point.x <= right() && point.y >= top && point.y <= bottom();
    }
    bool meets(const Rect& other) const {
        return left <= other.right() && other.left <= right() && top <= other.bottom() &&
               other.top <= bottom();
    }
    bool operator==(const Rect&) const = default;
};

}  // namespace etscope
