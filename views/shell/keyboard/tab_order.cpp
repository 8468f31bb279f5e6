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

void focusAndShow(QWidget& stop, Qt::FocusReason reason) {
    stop.setFocus(reason);
    for (QWidget* above = stop.parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (auto* scroller = qobject_cast<QScrollArea*>(above)) {
            scroller->ensureWidgetVisible(&stop, 0, 0);
        }
    }
}

/// `root` and all within it, hidden or not, in reading order.
QWidgetList readingOrder(QWidget& root) {
    QWidgetList order{&root};
    for (QWidget* part : partsInReadingOrder(root)) {
        if (!part->isWindow()) {
            order += readingOrder(*part);
        }
    }
    return order;
}

bool isTabStop(const QWidget* widget) {
    return widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
           widget->focusProxy() == nullptr;
}

/// All of a window in the order in which it is met from the focus, which comes last. The focus need not be
/// on a stop: Qt also asks for the next one when it hides or disables the widget that has the focus.
QWidgetList onwardFromFocus(QWidget& window, bool forward) {
    QWidgetList order = readingOrder(window);
    if (!forward) {
        std::ranges::reverse(order);
    }
    std::rotate(order.begin(), order.begin() + order.indexOf(window.focusWidget()) + 1, order.end());
    return order;
}

bool focusFirstStop(const QWidgetList& widgets, Qt::FocusReason reason) {
    const auto stop = std::ranges::find_if(widgets, isTabStop);
    if (stop != widgets.end()) {
        focusAndShow(**stop, reason);
    }
    return stop != widgets.end();
}

}  // namespace

bool focusNextStop(QWidget& window, bool forward) {
    return focusFirstStop(onwardFromFocus(window, forward),
                          forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
}

void focusNextPane(const QWidgetList& panes, bool forward) {
    QWidget& window = *panes.front()->window();
    for (QWidget* widget : onwardFromFocus(window, forward)) {
        if (panes.contains(widget) && !widget->isAncestorOf(window.focusWidget()) &&
            focusFirstStop(readingOrder(*widget), Qt::ShortcutFocusReason)) {
            return;
        }
    }
}

}  // namespace etscope
