// The Go menu: back and forward, and to another method, page or pane.
#include <QMenu>
#include <algorithm>
#include <utility>

#include "views/pages/page.h"
#include "views/shell/commands/commands.h"
#include "views/shell/keyboard/tab_order.h"
#include "views/shell/page_tabs.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

void stepMethod(WindowState& windowState, int step) {
    const std::vector<std::string>& methods = windowState.snapshot().methods;
    if (const std::optional<std::string>& current = windowState.filter().method) {
        const auto position = std::ranges::find(methods, *current) - methods.begin();
        windowState.chooseMethod(methods[(position + step + std::ssize(methods)) % std::ssize(methods)]);
    }
}

void addHistoryCommands(QMenu& menu, WindowState* windowState) {
    QAction* back = addCommand(menu, {"back", QMenu::tr("&Back"), QKeySequence::Back, "back"},
                               [=] { windowState->goBack(); });
    QAction* forward = addCommand(menu, {"forward", QMenu::tr("&Forward"), QKeySequence::Forward, "forward"},
                                  [=] { windowState->goForward(); });
    const auto follow = [=] {
        back->setEnabled(windowState->history().canGoBack());
        forward->setEnabled(windowState->history().canGoForward());
    };
    QObject::connect(windowState, &WindowState::historyChanged, &menu, follow);
    follow();
}

}  // namespace

void addGoCommands(QMenu& menu, const CommandContext& context) {
    WindowState* windowState = context.windowState;
    PageTabs* pages = context.pages;
    addHistoryCommands(menu, windowState);
    menu.addSeparator();
    addProfileCommand(menu, *windowState, {"nextMethod", QMenu::tr("&Next Method"), QMenu::tr("Ctrl+M")},
                      [=] { stepMethod(*windowState, 1); });
    addProfileCommand(menu, *windowState,
                      {"previousMethod", QMenu::tr("&Previous Method"), QMenu::tr("Ctrl+Shift+M")},
                      [=] { stepMethod(*windowState, -1); });
    menu.addSeparator();
    const auto goToPage = [pages](int tab) {
        pages->setCurrentIndex((tab + pages->count()) % pages->count());
        pages->currentPage()->takeFocus(Qt::ShortcutFocusReason);
    };
    addProfileCommand(menu, *windowState, {"nextPage", QMenu::tr("Ne&xt Page"), QMenu::tr("Ctrl+PgDown")},
                      [=] { goToPage(pages->currentIndex() + 1); });
    addProfileCommand(menu, *windowState,
                      {"previousPage", QMenu::tr("Pre&vious Page"), QMenu::tr("Ctrl+PgUp")},
                      [=] { goToPage(pages->currentIndex() - 1); });
    std::string_view group;
    for (int tab = 0; const PageEntry& page : allPages()) {
        if (std::exchange(group, page.group) != page.group) {
            menu.addSection(toQString(page.group));
        }
        addProfileCommand(menu, *windowState, {"", toQString(page.title), toQString(page.shortcut)},
                          [goToPage, tab] { goToPage(tab); });
        ++tab;
    }
}

void addPaneSteps(QMenu& menu, WindowState& windowState, const QWidgetList& panes) {
    addProfileCommand(menu, windowState, {"nextPane", QMenu::tr("Next Pan&e"), QMenu::tr("F6")},
                      [panes] { focusNextPane(panes, true); });
    addProfileCommand(menu, windowState, {"previousPane", QMenu::tr("Previous P&ane"), QMenu::tr("Shift+F6")},
                      [panes] { focusNextPane(panes, false); });
}

}  // namespace etscope
