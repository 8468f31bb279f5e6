#include "views/theme/flat_style.h"

#include <QPainter>
#include <QStyleOption>

#include "views/theme/colors.h"

namespace etscope {
namespace {

QRect bottomEdge(const QRect& rect, int thickness) {
    return {rect.left(), rect.bottom() + 1 - thickness, rect.width(), thickness};
}

void drawFlatTab(const QStyleOption& tab, QPainter& painter) {
    if (tab.state.testFlag(QStyle::State_Selected)) {
        painter.fillRect(tab.rect, tab.palette.base());
        painter.fillRect(bottomEdge(tab.rect, 2), tab.palette.highlight());
    } else {
        painter.fillRect(bottomEdge(tab.rect, tab.state.testFlag(QStyle::State_MouseOver) ? 2 : 1),
                         ruleColor());
    }
}

void drawFlatHeader(const QStyleOption& header, QPainter& painter, bool divided) {
    painter.fillRect(header.rect, header.palette.window());
    painter.fillRect(bottomEdge(header.rect, 1), ruleColor());
    if (divided) {
        painter.fillRect(QRect(header.rect.right(), header.rect.top() + 5, 1, header.rect.height() - 10),
                         ruleColor());
    }
}

}  // namespace

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    switch (element) {
        case CE_TabBarTabShape:
            return drawFlatTab(*option, *painter);
        case CE_HeaderSection:
        case CE_HeaderEmptyArea:
        case CE_ToolBar:
            return drawFlatHeader(*option, *painter, element == CE_HeaderSection);
        case CE_MenuBarEmptyArea:
            return painter->fillRect(option->rect, option->palette.window());
        case CE_Splitter:
            return painter->fillRect(option->rect, ruleColor());
        default:
            QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    switch (element) {
        case PE_FrameTabBarBase:
            return painter->fillRect(bottomEdge(option->rect, 1), ruleColor());
        case PE_PanelStatusBar:
            return painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)),
                                     ruleColor());
        case PE_IndicatorCheckBox:
            // Fusion's own outline vanishes on a dark window.
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            painter->save();
            painter->setPen(blend(ruleColor(), mutedTextColor(), 0.5));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            return painter->restore();
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
        case PM_SplitterWidth:
            return 1;
        case PM_TabBarTabVSpace:
            return 16;
        case PM_TabBarTabOverlap:
            return 0;
        case PM_ToolBarIconSize:
            return 16;
        case PM_ToolBarItemSpacing:
        case PM_ToolBarItemMargin:
        case PM_HeaderMargin:
            return 4;
        default:
            return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    // One click selects and two go somewhere, on every desktop.
    const bool isTurnedOff = hint == SH_ItemView_ActivateItemOnSingleClick || hint == SH_EtchDisabledText ||
                             hint == SH_DialogButtonBox_ButtonsHaveIcons;
    return isTurnedOff ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
}

}  // namespace etscope
