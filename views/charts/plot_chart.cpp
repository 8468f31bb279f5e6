#include "views/charts/plot_chart.h"

#include <qcustomplot.h>

#include "views/theme/colors.h"

namespace etscope {

PlotChart::PlotChart(const QString& title, QWidget* parent)
    : Chart(title, parent), plot_(new QCustomPlot(this)) {
    plot_->hide();
    plot_->setBackground(Qt::NoBrush);
    for (QCPAxis* axis : plot_->axisRect()->axes()) {
        axis->setSubTicks(false);
        axis->setTickLength(0, 3);
        axis->setTickLabelPadding(3);
        axis->setLabelPadding(2);
        axis->setNumberFormat("g");
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

void PlotChart::paintOn(QPaintDevice& device) {
    followPalette();
    configure();
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, painter.paintEngine()->type() == QPaintEngine::Pdf);
    prepare(painter);
    plot_->toPainter(&painter, width(), height());
    draw(painter);
}

void PlotChart::followPalette() {
    for (QCPAxis* axis : plot_->axisRect()->axes()) {
        axis->setBasePen(ruleColor());
        axis->setTickPen(ruleColor());
        axis->setTickLabelColor(mutedTextColor());
        axis->setLabelColor(mutedTextColor());
        axis->setTickLabelFont(font());
        axis->setLabelFont(font());
        axis->grid()->setPen(blend(palette().base().color(), ruleColor(), 0.5));
    }
}

}  // namespace etscope
