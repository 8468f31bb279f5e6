#include "views/pages/timeline/timeline_controls.h"

#include <QBoxLayout>
#include <QCheckBox>

#include "views/charts/chart_actions.h"

namespace etscope {

TimelineControls::TimelineControls(TimelineState& state, Chart& chart, QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    const auto addButton = [&](const QString& label, const QString& text, const QList<QKeySequence>& keys,
                               const std::function<void()>& act) {
        row->addWidget(actionButton(addChartAction(chart, text, keys, act), label));
    };
    addButton(tr("Whole trace"), tr("Show the Whole Trace"), {Qt::Key_Home, Qt::Key_0},
              [&] { state.setView(state.whole()); });
    addButton(tr("Zoom to selection"), tr("Zoom to Selection"), {Qt::Key_F},
              [&] { state.zoomToSelection(); });
    addButton(tr("Previous"), tr("Previous Occurrence of the Selection"), {Qt::Key_P, Qt::Key_Comma},
              [&] { state.stepToOccurrence(Direction::Backward); });
    addButton(tr("Next"), tr("Next Occurrence of the Selection"), {Qt::Key_N, Qt::Key_Period},
              [&] { state.stepToOccurrence(Direction::Forward); });
    addButton(tr("Slowest run"), tr("Go to the Slowest Run"), {Qt::Key_L},
              [this] { emit slowestRunWanted(); });
    addChartAction(chart, tr("Count Only the Runs in View"), {Qt::Key_R},
                   [this] { emit runsInViewWanted(); });

    auto* hideIdle = new QCheckBox(tr("Hide idle time"));
    hideIdle->setToolTip(
        tr("Closes the gaps between runs. The ruler then counts only time spent in loads and runs."));
    row->addStretch();
    row->addWidget(hideIdle);
    connect(hideIdle, &QCheckBox::clicked, this, [&](bool hidden) {
        if (state.hasScene()) {
            state.setIdle(hidden ? TimeAxis::Idle::Hidden : TimeAxis::Idle::Shown);
        }
    });
    connect(&state, &TimelineState::changed, hideIdle,
            [&state, hideIdle] { hideIdle->setChecked(state.idle() == TimeAxis::Idle::Hidden); });
}

}  // namespace etscope
