// Commands of a chart, which its keys, its menu and a button above it share.
#pragma once

#include <QKeySequence>
#include <QList>
#include <functional>

class QAction;
class QWidget;

namespace etscope {

class Chart;

/// `act` is not called while the chart is empty.
QAction* addChartAction(Chart& chart, const QString& text, const QList<QKeySequence>& keys,
                        const std::function<void()>& act);
QWidget* actionButton(QAction* action, const QString& label);

}  // namespace etscope
