#pragma once

#include <qcustomplot.h>

#include "views/pages/timeline/timeline_state.h"

namespace etscope {

/// Draws a scene's rows across its axis rect: the key axis is time, and each row is one unit of the value
/// axis.
class SlicePlottable : public QCPAbstractPlottable {
public:
    SlicePlottable(QCPAxis* timeAxis, QCPAxis* rowAxis, const TimelineState& state);

    double selectTest(const QPointF& position, bool onlySelectable, QVariant* details) const override;
    QCPRange getKeyRange(bool& found, QCP::SignDomain domain) const override;
    QCPRange getValueRange(bool& found, QCP::SignDomain domain, const QCPRange& keys) const override;

protected:
    void draw(QCPPainter* painter) override;
    void drawLegendIcon(QCPPainter* painter, const QRectF& box) const override;

private:
    /// The whole width of a row, without the gap below it.
    QRect stripOf(std::size_t row) const;
    void drawBars(QPainter& painter, const QRect& strip, std::size_t track,
                  const std::vector<Bar>& bars) const;
    void drawBar(QPainter& painter, const QRect& strip, std::size_t track, const Bar& bar, bool passes) const;
    void drawBands(QPainter& painter, const QRect& strip, int bandRow,
                   const std::vector<ModuleBand>& bands) const;
    void outlineCurrent(QPainter& painter, const QRect& strip, std::size_t track,
                        const Projection& projection) const;
    QStringList labelsOf(SliceRef slice) const;

    const TimelineState& state_;
};

}  // namespace etscope
