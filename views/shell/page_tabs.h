#pragma once

#include <QTabBar>
#include <string>
#include <vector>

#include "views/pages/registry.h"

class QStackedWidget;

namespace etscope {

/// The tabs of the registry's pages under the captions of their groups, in step with WindowState::page().
/// A page is made when it is first shown.
class PageTabs : public QTabBar {
    Q_OBJECT

public:
    /// The pages go into `stack`, which the caller places.
    PageTabs(WindowState& windowState, QStackedWidget* stack);

    /// Null until a profile has been opened.
    Page* currentPage() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    QSize tabSizeHint(int tab) const override;

private:
    void follow();
    QFont captionFont() const;
    int captionHeight() const;

    WindowState& windowState_;
    QStackedWidget* stack_;
    std::vector<PageEntry> entries_;
    std::vector<Page*> pages_;
    /// For each tab, the page or report that it showed last.
    std::vector<std::string> shown_;
};

}  // namespace etscope
