#include "views/shell/page_tabs.h"

#include <QSignalBlocker>
#include <QStackedWidget>
#include <QStyleOptionTab>
#include <QStylePainter>
#include <algorithm>

#include "views/pages/page.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {

PageTabs::PageTabs(WindowState& windowState, QStackedWidget* stack)
    : windowState_(windowState), stack_(stack), entries_(allPages()), pages_(entries_.size()) {
    setObjectName("pages");
    setAccessibleName(tr("Pages"));
    setExpanding(false);
    for (const PageEntry& entry : entries_) {
        const QString keys = QKeySequence(toQString(entry.shortcut)).toString(QKeySequence::NativeText);
        setTabToolTip(addTab(toQString(entry.title)), QString("%1 (%2)").arg(toQString(entry.summary), keys));
        shown_.emplace_back(entry.id);
    }
    connect(this, &QTabBar::currentChanged, this, [this](int tab) { windowState_.showPage(shown_[tab]); });
    connect(&windowState, &WindowState::pageChanged, this, &PageTabs::follow);
    connect(&windowState, &WindowState::profileReplaced, this, &PageTabs::follow);
}

Page* PageTabs::currentPage() const {
    return pages_[currentIndex()];
}

QFont PageTabs::captionFont() const {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    return small;
}

int PageTabs::captionHeight() const {
    return QFontMetrics(captionFont()).height() + 3;
}

QSize PageTabs::tabSizeHint(int tab) const {
    return {QTabBar::tabSizeHint(tab).width(), captionHeight() + fontMetrics().height() + 10};
}

void PageTabs::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    painter.fillRect(0, height() - 1, width(), 1, ruleColor());
    for (int tab = 0; tab < count(); ++tab) {
        QStyleOptionTab option;
        initStyleOption(&option, tab);
        option.rect.setTop(captionHeight());
        painter.drawControl(QStyle::CE_TabBarTab, option);
    }
    painter.setFont(captionFont());
    painter.setPen(mutedTextColor());
    const int inset = style()->pixelMetric(QStyle::PM_TabBarTabHSpace) / 2;
    for (int tab = 0; tab < count(); ++tab) {
        if (tab == 0 || entries_[tab].group != entries_[tab - 1].group) {
            const int left = tabRect(tab).left();
            painter.fillRect(left - 1, 0, 1, height(), ruleColor());
            painter.drawText(QRect(left + inset, 0, width(), captionHeight()), Qt::AlignBottom,
                             toQString(entries_[tab].group));
        }
    }
}

void PageTabs::follow() {
    const std::string_view wanted = windowState_.page();
    const auto found = std::ranges::find_if(entries_, [wanted](const PageEntry& entry) {
        return entry.id == wanted.substr(0, wanted.find('/')) ||
               std::ranges::count(entry.reports, wanted) != 0;
    });
    const int tab = found == entries_.end() ? currentIndex() : static_cast<int>(found - entries_.begin());
    shown_[tab] = found == entries_.end() ? entries_[tab].id : wanted;
    if (pages_[tab] == nullptr) {
        pages_[tab] = entries_[tab].make(windowState_);
        pages_[tab]->setAccessibleName(tabText(tab));
        stack_->addWidget(pages_[tab]);
    }
    const bool handsOverFocus =
        stack_->currentWidget() != pages_[tab] && stack_->isAncestorOf(window()->focusWidget());
    stack_->setCurrentWidget(pages_[tab]);
    if (handsOverFocus) {
        pages_[tab]->takeFocus(Qt::OtherFocusReason);
    }
    const QSignalBlocker blocker(this);
    setCurrentIndex(tab);
}

}  // namespace etscope
