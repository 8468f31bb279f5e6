#pragma once

#include <memory>
#include <string>

#include "model/queries/work/roofline.h"
#include "views/charts/xy_chart.h"

namespace etscope {

struct RooflineContent {
    std::shared_ptr<const Catalog> catalog;
    std::string method;
    TimeScale scale;
    /// The mean run.
    FractionalTicks run;
    Roofline roofline;
};

/// Operators as discs whose area is their share of the run, under the roofs. A click or an arrow key chooses
/// one.
class RooflineChart : public XyChart {
    Q_OBJECT

public:
    explicit RooflineChart(QWidget* parent = nullptr);

    /// A roof of `given` that is 0 is the recording's best.
    void setContent(RooflineContent content, Roofs given);
    /// In order of intensity.
    const std::vector<RatedOperator>& operators() const { return content_.roofline.operators; }
    QPointF centreOf(const RatedOperator& op) const { return pixelOf({op.intensity, op.gigaflops}); }
    bool isHighlighted(const RatedOperator& op) const;

    void highlight(const Subject& selection);
    std::optional<Subject> subjectAt(QPoint point) const override;
    QString describe(QPoint point) const override;

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    XySeries roofSeries(Roofs given) const;
    double radiusOf(const RatedOperator& op) const;
    QString nameOf(const RatedOperator& op) const;
    const RatedOperator* operatorAt(QPoint point) const;
    void drawNames(QPainter& painter) const;

    RooflineContent content_;
    Roofs roofs_;
    Subject selection_;
};

}  // namespace etscope
