#include "views/pages/graph/graph_controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QStandardItemModel>
#include <algorithm>

#include "model/base/text/format.h"
#include "views/charts/chart_actions.h"
#include "views/pages/graph/graph_chart.h"
#include "views/pages/graph/graph_export.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

namespace etscope {

GraphControls::GraphControls(GraphChart& chart, QWidget* parent)
    : QWidget(parent),
      chart_(chart),
      colors_(new QComboBox),
      helpers_(new QCheckBox(tr("Weights as boxes"))),
      neighbourhood_(new QCheckBox(tr("Neighbours only"))),
      matches_(plainLabel()) {
    // After the first, in the order of CostMeasure.
    colors_->addItems({tr("Colour by backend"), tr("Colour by time"), tr("Colour by arithmetic"),
                       tr("Colour by weight size")});
    colors_->setAccessibleName(tr("Colours"));
    colors_->setToolTip(tr("What the colour of a box stands for, and which figure is written on it"));
    helpers_->setToolTip(
        tr("Also draw weights, quantise and dequantise nodes, and views that export removed"));
    neighbourhood_->setToolTip(
        tr("Show only the selection and the nodes up to two steps before or after it"));
    connect(colors_, &QComboBox::activated, this, &GraphControls::optionsChanged);
    connect(helpers_, &QCheckBox::toggled, this, &GraphControls::optionsChanged);
    connect(neighbourhood_, &QCheckBox::toggled, this, &GraphControls::optionsChanged);

    const auto addButton = [&chart](const QString& label, const QString& text,
                                    const QList<QKeySequence>& keys, const std::function<void()>& act) {
        return actionButton(addChartAction(chart, text, keys, act), label);
    };
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(
        addButton(tr("Fit"), tr("Zoom to Fit"), {Qt::Key_Home, Qt::Key_0}, [&] { chart.zoomToFit(); }));
    row->addWidget(addButton(tr("Go to selection"), tr("Zoom to Selection"), {Qt::Key_F},
                             [&] { chart.zoomToSelection(); }));
    search_ = new QWidget;
    auto* search = new QHBoxLayout(search_);
    search->setContentsMargins({});
    search->setSpacing(2);
    search->addWidget(addButton("‹", tr("Previous Match of the Filter"), {Qt::Key_P, Qt::Key_Comma},
                                [this] { emit matchWanted(false); }));
    search->addWidget(matches_);
    search->addWidget(addButton("›", tr("Next Match of the Filter"), {Qt::Key_N, Qt::Key_Period},
                                [this] { emit matchWanted(true); }));
    row->addWidget(search_);
    search_->hide();
    row->addStretch();
    row->addWidget(neighbourhood_);
    row->addWidget(helpers_);
    row->addWidget(colors_);
    row->addWidget(addButton(tr("Save…"), tr("Save the Whole Graph as SVG or PNG…"), {Qt::Key_E}, [this] {
        // Another picture may arrive while the dialog is open.
        const std::shared_ptr<const GraphPicture> picture = chart_.picture();
        saveGraphAs(*picture, colors(), this);
    }));
}

GraphOptions GraphControls::options() const {
    const int measure = colors_->currentIndex() - 1;
    return {measure < 0 ? std::nullopt : std::optional(static_cast<CostMeasure>(measure)),
            helpers_->isChecked(), neighbourhood_->isChecked()};
}

GraphColors GraphControls::colors() const {
    return colors_->currentIndex() == 0 ? GraphColors::ByPlace : GraphColors::ByCost;
}

void GraphControls::follow(const GraphPicture& picture) {
    for (int item = 1; item < colors_->count(); ++item) {
        const bool isKnown = std::ranges::count(picture.measures, static_cast<CostMeasure>(item - 1)) > 0;
        qobject_cast<QStandardItemModel*>(colors_->model())->item(item)->setEnabled(isKnown);
        if (!isKnown && colors_->currentIndex() == item) {
            colors_->setCurrentIndex(0);
        }
    }
    search_->setVisible(picture.matches.has_value());
    matches_->setText(toQString(formatCount(picture.matches.value_or(0), "node")));
}

}  // namespace etscope
