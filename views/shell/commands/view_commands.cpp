// The commands that change what is shown, and no file.
#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QTableView>
#include <QTextDocumentFragment>
#include <QTextEdit>
#include <algorithm>

#include "views/pages/page.h"
#include "views/shell/commands/commands.h"
#include "views/shell/keyboard/tab_order.h"
#include "views/shell/page_tabs.h"
#include "views/table/report_view.h"
#include "views/theme/appearance.h"

namespace etscope {
namespace {

void copyRows(const CommandContext& context, TableFormat format) {
    const ReportView* view = context.pages->currentPage()->tableView();
    if (view != nullptr) {
        view->copy(format);
    }
    emit context.windowState->announced(view != nullptr ? QMenu::tr("Copied.")
                                                        : QMenu::tr("This page shows no table to copy."));
}

/// The first selected range, as a spreadsheet takes it.
QString selectedCells(const QTableView& grid) {
    const QItemSelectionRange range = grid.selectionModel()->selection().value(0);
    QString text;
    for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
        for (int column = range.left(); column <= range.right(); ++column) {
            text +=
                grid.model()->index(row, column).data().toString() + (column < range.right() ? '\t' : '\n');
        }
    }
    return text;
}

/// The shortcut reaches the menu before it reaches text that is only selectable.
bool copySelectedText() {
    QString text;
    if (const auto* box = qobject_cast<QTextEdit*>(QApplication::focusWidget())) {
        text = box->textCursor().selection().toPlainText();
    } else if (const auto* label = qobject_cast<QLabel*>(QApplication::focusWidget())) {
        text = label->selectedText();
    } else if (const auto* grid = qobject_cast<QTableView*>(QApplication::focusWidget())) {
        text = selectedCells(*grid);
    }
    if (!text.isEmpty()) {
        QApplication::clipboard()->setText(text);
    }
    return !text.isEmpty();
}

/// Many keyboards have no Menu key.
void openMenuOfFocus() {
    if (QWidget* focused = QApplication::focusWidget()) {
        const QPoint middle = focused->inputMethodQuery(Qt::ImCursorRectangle).toRect().center();
        QContextMenuEvent event(QContextMenuEvent::Keyboard, middle, focused->mapToGlobal(middle));
        QApplication::sendEvent(focused, &event);
    }
}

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

void addEditCommands(QMenu& menu, const CommandContext& context) {
    WindowState* windowState = context.windowState;
    addProfileCommand(menu, *windowState, {"copy", QMenu::tr("&Copy"), QKeySequence::Copy}, [context] {
        if (!copySelectedText()) {
            copyRows(context, TableFormat::Tsv);
        }
    });
    addProfileCommand(menu, *windowState,
                      {"copyMarkdown", QMenu::tr("Copy Rows as &Markdown"), QMenu::tr("Ctrl+Shift+C")},
                      [context] { copyRows(context, TableFormat::Markdown); });
    menu.addSeparator();
    addProfileCommand(menu, *windowState,
                      {"clearFilters", QMenu::tr("Clear &All Filters"), QMenu::tr("Ctrl+Shift+F")},
                      [=] { windowState->clearFilters(); });
    addProfileCommand(menu, *windowState, {"deselect", QMenu::tr("Select &Nothing"), QMenu::tr("Ctrl+D")},
                      [=] { windowState->select({}); });
    addProfileCommand(menu, *windowState,
                      {"contextMenu", QMenu::tr("Menu of the &Table or Chart"), QMenu::tr("Shift+F10")},
                      openMenuOfFocus);
}

void addAppearanceCommands(QMenu& menu) {
    auto* choices = new QActionGroup(&menu);
    const auto offer = [&](const Command& command, Appearance appearance) {
        QAction* action = addCommand(menu, command, [appearance] { setAppearance(appearance); });
        action->setCheckable(true);
        action->setChecked(appearance == rememberedAppearance());
        choices->addAction(action);
    };
    offer({"systemColors", QMenu::tr("Follow the &System")}, Appearance::System);
    offer({"lightColors", QMenu::tr("&Light")}, Appearance::Light);
    offer({"darkColors", QMenu::tr("&Dark")}, Appearance::Dark);
}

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
    for (int tab = 0; tab < pages->count(); ++tab) {
        const QKeySequence digit = tab < 9 ? QKeySequence(QMenu::tr("Ctrl+%1").arg(tab + 1)) : QKeySequence();
        addProfileCommand(menu, *windowState, {"", pages->tabText(tab), digit}, [=] { goToPage(tab); });
    }
}

void addPaneSteps(QMenu& menu, WindowState& windowState, const QWidgetList& panes) {
    addProfileCommand(menu, windowState, {"nextPane", QMenu::tr("Next Pan&e"), QMenu::tr("F6")},
                      [panes] { focusNextPane(panes, true); });
    addProfileCommand(menu, windowState, {"previousPane", QMenu::tr("Previous P&ane"), QMenu::tr("Shift+F6")},
                      [panes] { focusNextPane(panes, false); });
}

}  // namespace etscope
