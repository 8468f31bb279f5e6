#include "views/details/details_pane.h"

#include <QBoxLayout>
#include <QEvent>
#include <QScrollArea>
#include <utility>

#include "views/charts/histogram_chart.h"
#include "views/details/fact_sheet.h"
#include "views/details/source_view.h"
#include "views/theme/colors.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {

DetailsPane::DetailsPane(WindowState& windowState)
    : StateView(windowState),
      query_(windowState),
      scroller_(new QScrollArea),
      heading_(new FactSheet("detailsHeading")),
      histogram_(new HistogramChart(tr("Its time in each run"))),
      statistics_(new FactSheet("detailsStatistics")),
      source_(new SourceView(windowState)),
      facts_(new FactSheet("detailsFacts")),
      frames_(new FactSheet("detailsFrames")) {
    setObjectName("detailsPane");
    setMinimumWidth(240);
    heading_->setAccessibleName(tr("Selection"));
    statistics_->setAccessibleName(tr("Statistics"));
    facts_->setAccessibleName(tr("Facts"));
    frames_->setAccessibleName(tr("Stack trace"));
    histogram_->setFixedHeight(fontMetrics().height() * 7);

    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(9, 10, 9, 10);
    layout->setSpacing(0);
    for (QWidget* part :
         std::initializer_list<QWidget*>{heading_, source_, statistics_, histogram_, facts_, frames_}) {
        layout->addWidget(part);
    }
    layout->insertSpacing(layout->indexOf(histogram_), 6);
    layout->addStretch(1);
    scroller_->setWidget(column);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setAccessibleName(tr("Details"));
    fillWith(*this, scroller_);

    for (FactSheet* sheet : {statistics_, facts_}) {
        connect(sheet, &FactSheet::subjectChosen, &windowState, &WindowState::select);
    }
    connect(frames_, &FactSheet::frameChosen, this, [this](std::size_t frame) {
        showFrame(frame);
        scroller_->ensureWidgetVisible(source_);
    });
    forget();
}

void DetailsPane::showSelection() {
    query_.ask([filter = windowState().filter(), subject = windowState().selection()](
                   const Profile& profile,
                   const Progress& progress) { return describe(profile, filter, subject, progress); },
               [this](Details details) {
                   details_ = std::move(details);
                   present();
                   scroller_->widget()->show();
               });
}

void DetailsPane::forget() {
    details_ = {};
    scroller_->widget()->hide();
}

void DetailsPane::present() {
    QColor color = neutralColor();
    if (details_.op) {
        const OperatorInfo& op = windowState().catalog().operators[*details_.op];
        color = operatorColor(op.kind, op.backend);
    }
    heading_->showHeading(details_, color);
    histogram_->setVisible(details_.samples.size() > 1);
    histogram_->setTimes(details_.samples, windowState().timeScale(), color);
    statistics_->showGroups({details_.statistics});
    facts_->showGroups(details_.groups);
    showFrame(0);
}

void DetailsPane::showFrame(std::size_t frame) {
    frames_->showFrames(details_.frames, frame);
    source_->setVisible(!details_.frames.empty());
    if (!details_.frames.empty()) {
        source_->showFrame(details_.frames[frame], toQString(details_.framesOwner));
    }
}

}  // namespace etscope
