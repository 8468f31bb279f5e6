#include "views/charts/chart_actions.h"

#include <QAction>
#include <QToolButton>

#include "views/charts/chart.h"

namespace etscope {

QAction* addChartAction(Chart& chart, const QString& text, const QList<QKeySequence>& keys,
                        const std::function<void()>& act) {
    auto* action = new QAction(text, &chart);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setToolTip(QString("%1 (%2)").arg(text, keys.front().toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, &chart, [&chart, act] {
        if (!chart.isEmpty()) {
            act();
        }
    });
    chart.addAction(action);
    return action;
}

QWidget* actionButton(QAction* action, const QString& label) {
    action->setIconText(label);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    return button;
}

}  // namespace etscope
