#pragma once

#include <QWidget>
#include <functional>

#include "views/pages/timeline/timeline_state.h"

class QAction;
class QBoxLayout;

namespace etscope {

/// The buttons above the timeline. Their keys, and their entries in its menu, belong to `chart`.
class TimelineControls : public QWidget {
    Q_OBJECT

public:
    TimelineControls(TimelineState& state, QWidget& chart, QWidget* parent = nullptr);

signals:
    void slowestRunWanted();
    void runsInViewWanted();

private:
    QAction* addChartAction(const QString& text, const QList<QKeySequence>& keys,
                            const std::function<void()>& act);
    void addButton(QAction* action, const QString& text);

    TimelineState& state_;
    QWidget& chart_;
    QBoxLayout* row_;
};

}  // namespace etscope
