#pragma once

#include <optional>
#include <vector>

#include "model/queries/subject.h"
#include "model/queries/time/workload.h"
#include "views/charts/range_drag.h"
#include "views/charts/xy_chart.h"

namespace etscope {

/// A method's runs in order, each as high as it is long. A click or an arrow key chooses one; a drag, or
/// Shift with the arrows and then Enter, chooses a range.
class RunChart : public XyChart {
    Q_OBJECT

public:
    struct Group {
        /// For the legend. May be empty.
        QString name;
        QColor color;
    };

    struct Content {
        RunGroup runs;
        std::vector<Group> groups;
        /// For each run, its position in `groups`.
        std::vector<std::size_t> groupOf;
        std::optional<XyRule> rule;
        TimeScale scale;
    };

    using XyChart::XyChart;

    void setRuns(Content content);
    /// Rings a run, or none, without emitting chosen().
    void highlight(std::optional<BlockId> block);
    /// Where the run at this position is drawn, as of the last painting.
    QPoint pointOf(std::size_t run) const;
    std::optional<Subject> subjectAt(QPoint point) const override;

    QString describe(QPoint point) const override;

signals:
    void runActivated(const etscope::Subject& subject);
    /// Both ends are included.
    void rangeChosen(etscope::BlockId first, etscope::BlockId last);

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::size_t count() const { return content_.runs.runs.size(); }
    Subject subjectOf(std::size_t run) const;
    std::size_t runInColumn(int x) const;
    std::size_t runNear(QPoint point) const;
    void choose(std::size_t run);
    void extendRange(std::size_t run);
    void finishRange();

    Content content_;
    std::optional<std::size_t> current_;
    RangeDrag drag_;
    /// While a range is being chosen: the runs where it began and where it is now.
    std::optional<std::pair<std::size_t, std::size_t>> range_;
};

}  // namespace etscope
