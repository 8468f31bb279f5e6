#include "views/pages/timeline/timeline_controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QToolButton>

namespace etscope {

TimelineControls::TimelineControls(TimelineState& state, QWidget& chart, QWidget* parent)
    : QWidget(parent), state_(state), chart_(chart), row_(new QHBoxLayout(this)) {
    row_->setContentsMargins({});
    row_->setSpacing(4);
    addButton(addChartAction(tr("Show the Whole Trace"), {Qt::Key_Home, Qt::Key_0},
                             [&] { state.setView(state.whole()); }),
              tr("Whole trace"));
    addButton(addChartAction(tr("Zoom to Selection"), {Qt::Key_F}, [&] { state.zoomToSelection(); }),
              tr("Zoom to selection"));
    addButton(addChartAction(tr("Previous Occurrence"), {Qt::Key_P, Qt::Key_Comma},
                             [&] { state.stepToOccurrence(Direction::Backward); }),
              tr("Previous"));
    addButton(addChartAction(tr("Next Occurrence"), {Qt::Key_N, Qt::Key_Period},
                             [&] { state.stepToOccurrence(Direction::Forward); }),
              tr("Next"));
    addButton(addChartAction(tr("Go to the Slowest Run"), {Qt::Key_L}, [this] { emit slowestRunWanted(); }),
              tr("Slowest run"));
    addChartAction(tr("Only the Runs in View"), {Qt::Key_R}, [this] { emit runsInViewWanted(); });

    auto* hideIdle = new QCheckBox(tr("Hide idle time"));
    hideIdle->setToolTip(
        tr("Closes the gaps between runs. The ruler then counts only time spent in loads and runs."));
    row_->addStretch();
    row_->addWidget(hideIdle);
    connect(hideIdle, &QCheckBox::clicked, this, [&](bool hidden) {
        if (state.hasScene()) {
            state.setIdle(hidden ? TimeAxis::Idle::Hidden : TimeAxis::Idle::Shown);
        }
    });
    connect(&state, &TimelineState::changed, hideIdle,
            [&state, hideIdle] { hideIdle->setChecked(state.idle() == TimeAxis::Idle::Hidden); });
}

QAction* TimelineControls::addChartAction(const QString& text, const QList<QKeySequence>& keys,
                                          const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setToolTip(QString("%1 (%2)").arg(text, keys.front().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, [this, act] {
        if (state_.hasScene()) {
            act();
        }
    });
    chart_.addAction(action);
    return action;
}

void TimelineControls::addButton(QAction* action, const QString& text) {
    action->setIconText(text);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    row_->addWidget(button);
}

}  // namespace etscope
