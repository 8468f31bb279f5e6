#include "views/theme/flat_style.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QStyleOption>
#include <algorithm>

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

/// A thin handle and no arrows.
void drawFlatScrollBar(const QStyleOptionComplex& bar, const QRect& handle, QPainter& painter) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(
        blend(ruleColor(), mutedTextColor(), bar.state.testFlag(QStyle::State_MouseOver) ? 0.7 : 0.3));
    painter.drawRoundedRect(handle.marginsRemoved({2, 2, 2, 2}), 3, 3);
    painter.restore();
}

QPalette::ColorRole backgroundBeside(const QWidget* scrollBar) {
    for (const QWidget* widget = scrollBar; widget != nullptr; widget = widget->parentWidget()) {
        if (const auto* area = qobject_cast<const QAbstractScrollArea*>(widget)) {
            return area->viewport()->backgroundRole();
        }
    }
    return QPalette::Base;
}

void drawOutline(const QRect& rect, const QColor& color, QPainter& painter) {
    painter.save();
    painter.setPen(color);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect.adjusted(0, 0, -1, -1));
    painter.restore();
}

QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    constexpr int kShortestHandle = 28;
    const bool isHorizontal = bar.orientation == Qt::Horizontal;
    const int length = isHorizontal ? bar.rect.width() : bar.rect.height();
    const double shown = bar.pageStep / std::max(1.0, 0.0 + bar.maximum - bar.minimum + bar.pageStep);
    const int size = std::min(length, std::max(kShortestHandle, qRound(length * shown)));
    const int start =
        QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, length - size);
    const auto span = [&](int from, int to) {
        return isHorizontal ? QRect(from, 0, to - from, bar.rect.height())
                            : QRect(0, from, bar.rect.width(), to - from);
    };
    switch (part) {
        case QStyle::SC_ScrollBarGroove:
            return span(0, length);
        case QStyle::SC_ScrollBarSubPage:
            return span(0, start);
        case QStyle::SC_ScrollBarSlider:
            return span(start, start + size);
        case QStyle::SC_ScrollBarAddPage:
            return span(start + size, length);
        default:
            return {};
    }
}

}  // namespace

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    if (control != CC_ScrollBar) {
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
    painter->fillRect(option->rect, option->palette.brush(backgroundBeside(widget)));
    drawFlatScrollBar(*option, subControlRect(control, option, SC_ScrollBarSlider, widget), *painter);
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    return control == CC_ScrollBar && bar != nullptr
               ? scrollBarPart(*bar, part)
               : QProxyStyle::subControlRect(control, option, part, widget);
}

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
        case CE_MenuBarItem:
            QProxyStyle::drawControl(element, option, painter, widget);
            return painter->fillRect(bottomEdge(option->rect, 1), option->palette.window());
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
        case PE_PanelItemViewItem:
            if (option->state.testFlag(State_Selected)) {
                return painter->fillRect(option->rect, option->palette.highlight());
            }
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        case PE_IndicatorCheckBox:
            // Fusion's own outline vanishes on a dark window.
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return drawOutline(option->rect, blend(ruleColor(), mutedTextColor(), 0.5), *painter);
        case PE_FrameFocusRect:
            if (option->state.testFlag(State_KeyboardFocusChange)) {
                drawOutline(option->rect, option->palette.color(QPalette::Link), *painter);
            }
            return;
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
        case PM_ScrollBarExtent:
            return 11;
        case PM_FocusFrameHMargin:
            // Qt pads the text of cells by this. Its file dialog does not allow for more.
            return qobject_cast<const QAbstractItemView*>(widget) != nullptr &&
                           !widget->window()->inherits("QFileDialog")
                       ? 4
                       : 2;
        case PM_ListViewIconSize:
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
