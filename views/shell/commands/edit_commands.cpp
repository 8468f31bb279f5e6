// The Edit menu: copying, and clearing the filter and the selection.
#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QLabel>
#include <QMenu>
#include <QTableView>
#include <QTextDocumentFragment>
#include <QTextEdit>

#include "views/pages/page.h"
#include "views/shell/commands/commands.h"
#include "views/shell/page_tabs.h"
#include "views/table/report_view.h"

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

}  // namespace etscope
