#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/queries/subject.h"
#include "views/charts/chart.h"
#include "views/charts/drawing.h"

namespace etscope {

struct Segment {
    double value = 0;
    Fill fill;
    /// The first that fits is written on it.
    QStringList labels;
    QString toolTip;
    /// What choosing it selects.
    std::optional<Subject> subject;
};

struct SegmentBar {
    /// Before and after the bar. Either may be empty.
    QString name;
    QString figure;
    std::vector<Segment> segments;
};

/// Horizontal bars on one scale, each made of segments, with a legend. It asks for the height of its content.
/// A click or an arrow key chooses a segment.
class SegmentChart : public Chart {
    Q_OBJECT

public:
    explicit SegmentChart(const QString& title, QWidget* parent = nullptr);

    void setBars(std::vector<SegmentBar> bars, Legend legend = {});
    const std::vector<SegmentBar>& bars() const { return bars_; }
    /// Outlines the first segment whose subject `isSelected`, or none, without emitting chosen().
    void highlight(const std::function<bool(const Subject&)>& isSelected);

    QRect rectOf(std::size_t bar, std::size_t segment) const;
    std::optional<Subject> subjectAt(QPoint point) const override;

    bool isEmpty() const override { return longest_ <= 0; }
    QString describe(QPoint point) const override;

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Place {
        std::size_t bar = 0;
        std::size_t segment = 0;

        bool operator==(const Place&) const = default;
    };

    const Segment& segmentAt(Place place) const { return bars_[place.bar].segments[place.segment]; }
    void arrange();
    int barHeight() const;
    int topOf(std::size_t bar) const;
    void drawBar(QPainter& painter, std::size_t bar) const;
    std::optional<Place> placeAt(QPoint point) const;
    void choose(Place place);

    std::vector<SegmentBar> bars_;
    Legend legend_;
    double longest_ = 0;
    /// For each bar, the columns at which its segments begin, and at which the last ends.
    std::vector<std::vector<int>> edges_;
    /// The segments that have a subject, in reading order, and the chosen one's position among them.
    std::vector<Place> choices_;
    std::optional<std::size_t> current_;
};

}  // namespace etscope
