#pragma once

#include <optional>

#include "model/queries/contents/memory_map.h"
#include "model/reports/table/subjects.h"
#include "views/charts/xy_chart.h"

namespace etscope {

/// An arena's offsets against instructions: a box for each tensor's lifetime, under the curve of live bytes.
/// A click or an arrow key chooses a box, and the wheel and W/A/S/D zoom along the instructions.
class MemoryChart : public XyChart {
    Q_OBJECT

public:
    explicit MemoryChart(QWidget* parent = nullptr);

    void setMap(ArenaMap map);
    const ArenaMap& map() const { return map_; }
    /// Outlines the tensors of an instruction, or of a module and those below it.
    void highlight(const Subject& selection, SelectedOperators several = {});

    /// For a position in map().tensors, as of the last painting. At least one pixel each way.
    QRect boxOf(std::size_t tensor) const;
    std::optional<Subject> subjectAt(QPoint point) const override;
    QString describe(QPoint point) const override;
    /// The box that was chosen here, in one line. Empty if there is none.
    QString describeChoice() const;

signals:
    void choiceChanged();

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    Viewport wholeMethod() const;
    void zoomTo(Viewport view);
    QPointF pixelAt(std::int64_t instruction, std::int64_t bytes) const;
    std::optional<std::size_t> tensorAt(QPoint point) const;
    std::optional<std::size_t> tensorAfterKey(const QKeyEvent& event) const;
    QString describeTensor(std::size_t index) const;
    void choose(std::size_t tensor);
    bool isSelected(std::size_t tensor) const;
    QPolygon liveCurve() const;

    ArenaMap map_;
    Subject selection_;
    SelectedOperators several_;
    /// The box that was chosen here. An instruction may have several.
    std::optional<std::size_t> current_;
    Viewport view_;
    /// The bytes in one unit of the vertical axis, so that its marks are round in KiB or MiB.
    double unitBytes_ = 1;
};

}  // namespace etscope
