#include "views/table/subject_menu.h"

#include <QMenu>

#include "model/base/text/format.h"
#include "views/state/window_state.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

void addPageActions(QMenu& menu, WindowState& windowState, const Subject& subject) {
    const auto offer = [&](bool applies, const char* page, const QString& text) {
        if (applies && windowState.page() != page) {
            menu.addAction(text, &windowState,
                           [&windowState, page, subject] { windowState.reveal(page, subject); });
        }
    };
    const bool hasOperators = subject.firstOperator().has_value();
    const bool isKernel =
        subject.op && windowState.catalog().operators[*subject.op].kind == OperatorKind::Kernel;
    offer(isKernel, "fallbacks", QObject::tr("Show in &Fallbacks"));
    offer(hasOperators, "operators", QObject::tr("Show in &Operators"));
    offer(subject.module.has_value(), "modules", QObject::tr("Show in Mo&dules"));
    offer(!windowState.blocks().empty() && (hasOperators || subject.instruction || subject.block ||
                                            subject.module || subject.moduleClass || subject.opType),
          "timeline", QObject::tr("Show in &Timeline"));
    offer(subject.op || subject.instruction || subject.module || subject.moduleClass || subject.opType ||
              !subject.operators.empty(),
          "graph", QObject::tr("Show in &Graph"));
}

void addFilterActions(QMenu& menu, WindowState& windowState, const Subject& subject) {
    const auto offer = [&](const QString& what, const std::function<void(Filter&)>& edit) {
        menu.addAction(QObject::tr("Only %1").arg(withoutMnemonics(what)), &windowState,
                       [&windowState, edit] { windowState.editFilter(edit); });
    };
    if (subject.module && !subject.module->empty()) {
        offer(toQString(*subject.module), [path = subject.module](Filter& filter) { filter.module = path; });
    }
    if (subject.op) {
        const OperatorInfo& op = windowState.catalog().operators[*subject.op];
        if (!op.backend.empty() || op.kind == OperatorKind::Kernel) {
            offer(op.backend.empty() ? QObject::tr("What Runs Outside Delegates")
                                     : toQString(backendTitle(op.backend)),
                  [backend = op.backend](Filter& filter) { filter.backend = backend; });
        }
    }
    if (subject.block && windowState.blocks()[*subject.block].kind == BlockKind::Run) {
        offer(QObject::tr("This Run"), [block = *subject.block](Filter& filter) {
            filter.runs = BlockSet(block, block);
            filter.skip = 0;
        });
    }
}

}  // namespace

void addSubjectActions(QMenu& menu, WindowState& windowState, const Subject& subject) {
    // Files may finish loading while it is open, and the subject's ids mean nothing in them.
    QObject::connect(&windowState, &WindowState::aboutToReplaceProfile, &menu, &QMenu::close);
    addPageActions(menu, windowState, subject);
    addFilterActions(menu, windowState, subject);
    menu.addSeparator();
}

}  // namespace etscope
