#pragma once

#include <optional>

#include "model/table/table.h"
#include "views/charts/xy_chart.h"

namespace etscope {

/// The rows of compareTensors() in execution order, with the largest loss marked.
class SnrChart : public XyChart {
    Q_OBJECT

public:
    explicit SnrChart(QWidget* parent = nullptr);

    void setTable(Table table);
    void highlight(const Subject& selection);
    QString describe(QPoint point) const override;

signals:
    void chosen(const etscope::Subject& subject);

protected:
    void draw(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::optional<std::size_t> rowAt(QPoint point) const;
    QString placeOf(std::size_t row) const;

    Table table_;
    /// One per row. An infinite SNR stands above the others, and an undefined one below.
    std::vector<QPointF> points_;
    Subject selection_;
};

}  // namespace etscope
