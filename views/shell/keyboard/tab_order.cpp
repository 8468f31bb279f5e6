#include "views/shell/keyboard/tab_order.h"

#include <QLayout>
#include <QScrollArea>
#include <QWidget>
#include <algorithm>
#include <utility>

namespace etscope {
namespace {

void addWidgetsOf(const QLayout& layout, QWidgetList& widgets) {
    for (int index = 0; index < layout.count(); ++index) {
        if (QLayoutItem* item = layout.itemAt(index); item->widget() != nullptr) {
            widgets += item->widget();
        } else if (item->layout() != nullptr) {
            addWidgetsOf(*item->layout(), widgets);
        }
    }
}

QWidgetList partsInReadingOrder(const QWidget& widget) {
    QWidgetList parts;
    if (widget.layout() != nullptr) {
        addWidgetsOf(*widget.layout(), parts);
    } else {
        parts = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        std::ranges::stable_sort(parts, {},
                                 [](const QWidget* part) { return std::pair(part->y(), part->x()); });
    }
    return parts;
}

void focusByKey(QWidget& stop, bool forward) {
    // Styles draw the focus only once the keyboard has moved it.
    stop.window()->setAttribute(Qt::WA_KeyboardFocusChange);
    stop.setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* above = stop.parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (auto* scroller = qobject_cast<QScrollArea*>(above)) {
            scroller->ensureWidgetVisible(&stop, 0, 0);
        }
    }
}

/// The position in `widgets` after or before the innermost one that holds the focus, going round.
qsizetype positionBesideFocus(const QWidgetList& widgets, bool forward) {
    const QWidget* holder = widgets.front()->window()->focusWidget();
    while (holder != nullptr && !widgets.contains(holder)) {
        holder = holder->parentWidget();
    }
    const qsizetype current = widgets.indexOf(holder);
    return forward ? (current + 1) % widgets.size() : (current > 0 ? current : widgets.size()) - 1;
}

}  // namespace

QWidgetList tabStopsIn(QWidget& root) {
    QWidgetList stops;
    if (!root.isVisible() || !root.isEnabled()) {
        return stops;
    }
    if ((root.focusPolicy() & Qt::TabFocus) != 0 && root.focusProxy() == nullptr) {
        stops += &root;
    }
    for (QWidget* part : partsInReadingOrder(root)) {
        if (!part->isWindow()) {
            stops += tabStopsIn(*part);
        }
    }
    return stops;
}

bool focusNextStop(QWidget& window, bool forward) {
    const QWidgetList stops = tabStopsIn(window);
    if (!stops.empty()) {
        focusByKey(*stops[positionBesideFocus(stops, forward)], forward);
    }
    return !stops.empty();
}

void focusNextPane(const QWidgetList& panes, bool forward) {
    QWidgetList usable = panes;
    usable.removeIf([](QWidget* pane) { return tabStopsIn(*pane).empty(); });
    if (!usable.empty()) {
        focusByKey(*tabStopsIn(*usable[positionBesideFocus(usable, forward)]).front(), true);
    }
}

}  // namespace etscope
