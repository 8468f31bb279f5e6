#include "views/shell/page_tabs.h"

#include <QSignalBlocker>
#include <QStackedWidget>
#include <algorithm>

#include "views/pages/page.h"
#include "views/widgets/text.h"

namespace etscope {

PageTabs::PageTabs(WindowState& windowState, QStackedWidget* stack)
    : windowState_(windowState), stack_(stack), entries_(allPages()), pages_(entries_.size()) {
    setObjectName("pages");
    setAccessibleName(tr("Pages"));
    setExpanding(false);
    for (const PageEntry& entry : entries_) {
        addTab(toQString(entry.title));
        shown_.emplace_back(entry.id);
    }
    connect(this, &QTabBar::currentChanged, this, [this](int tab) { windowState_.showPage(shown_[tab]); });
    connect(&windowState, &WindowState::pageChanged, this, &PageTabs::follow);
    connect(&windowState, &WindowState::profileReplaced, this, &PageTabs::follow);
}

Page* PageTabs::currentPage() const {
    return pages_[currentIndex()];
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
