#pragma once

#include <optional>

#include "model/reports/compare/compare_tensors.h"
#include "views/charts/xy_chart.h"

namespace etscope {

/// The rows of compareTensors() in execution order, with the largest loss marked. A click or an arrow
/// key chooses one.
class SnrChart : public XyChart {
    Q_OBJECT

public:
    explicit SnrChart(QWidget* parent = nullptr);

    void setComparison(const TensorComparison& comparison);
    void highlight(const Subject& selection);
    std::optional<Subject> subjectAt(QPoint point) const override;
    QString describe(QPoint point) const override;

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::optional<std::size_t> rowAt(QPoint point) const;
    QString placeOf(std::size_t row) const;
    void choose(std::size_t row);

    Table table_;
    /// One per row. An infinite SNR stands above the others, and an undefined one below.
    std::vector<QPointF> points_;
    Subject selection_;
    /// The rows of one call share a subject, so the selection alone does not tell which is meant.
    std::optional<std::size_t> current_;
};

}  // namespace etscope
