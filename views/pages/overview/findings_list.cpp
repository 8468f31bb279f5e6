#include "views/pages/overview/findings_list.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QtMath>
#include <algorithm>
#include <utility>

#include "model/base/text/escape.h"
#include "views/assignment/assignment_dialog.h"
#include "views/pages/overview/finding_line.h"
#include "views/widgets/control_wording.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

QString sentencesOf(std::initializer_list<std::string> parts) {
    QStringList sentences;
    for (const std::string& part : parts) {
        sentences += toQString(printable(part));
    }
    sentences.removeAll({});
    return sentences.join(' ');
}

QLayout* codeToCopy(const QString& code) {
    auto* view = new QPlainTextEdit(code);
    view->setObjectName("advice-code");
    view->setAccessibleName(QObject::tr("Python that makes the change"));
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* copy = new QPushButton(QObject::tr("Copy Code"));
    copy->setToolTip(QObject::tr("In this code, “program” is the result of torch.export.export()"));
    QObject::connect(copy, &QPushButton::clicked,
                     [code] { QGuiApplication::clipboard()->setText(code + '\n'); });
    auto* row = new QHBoxLayout;
    row->addWidget(view, 1);
    row->addWidget(copy, 0, Qt::AlignTop);
    return row;
}

}  // namespace

FindingsList::FindingsList(WindowState& windowState, QWidget* parent)
    : QFrame(parent), windowState_(windowState) {
    setObjectName("findings");
    setAccessibleName(tr("Advice and findings"));
    (new QVBoxLayout(this))->setContentsMargins({});
}

void FindingsList::setFindings(const std::vector<Advice>& advice, const std::vector<Finding>& findings) {
    discard(lines_);
    lines_ = new QWidget;
    auto* column = new QVBoxLayout(lines_);
    column->setContentsMargins({});
    column->setSpacing(3);
    layout()->addWidget(lines_);

    bool isFirstChange = true;
    for (const Advice& one : advice) {
        const bool isAboutRuns = one.block || one.code == kUntrustedRecording;
        column->addWidget(isAboutRuns ? lineOfRuns(one)
                                      : lineOfChange(one, std::exchange(isFirstChange, false)));
    }
    for (const Finding& finding : findings) {
        auto* line = new FindingLine(Severity::Info, toQString(printable(finding.text)));
        line->addLink(tr("Show"), [this, finding] {
            windowState_.reveal(finding.report, finding.subject, finding.filterText);
        });
        column->addWidget(line);
    }
    if (column->isEmpty()) {
        column->addWidget(mutedLabel(tr("Nothing stands out in these runs.")));
    }
    fitCode();
}

void FindingsList::resizeEvent(QResizeEvent* /*event*/) {
    fitCode();
}

void FindingsList::fitCode() {
    // The rest of the page needs about this many lines.
    constexpr int kOtherLines = 52;
    constexpr int kFewestLines = 5;
    for (QPlainTextEdit* view : findChildren<QPlainTextEdit*>()) {
        const int line = view->fontMetrics().height();
        const int room = std::max(window()->height() / fontMetrics().height() - kOtherLines, kFewestLines);
        // Whole lines, so that none is cut through.
        view->setFixedHeight(std::min(view->blockCount() + 1, room) * line +
                             qCeil(view->document()->documentMargin()) + 2 * view->frameWidth());
    }
}

QWidget* FindingsList::lineOfRuns(const Advice& advice) {
    auto* line =
        new FindingLine(Severity::Warning, sentencesOf({advice.title + '.', advice.evidence, advice.change}));
    if (advice.remedy.action == Action::SeparateRuns) {
        line->addLink(tr("Split runs…"), [this] { AssignmentDialog::openFor(windowState_, window()); });
    }
    // Within a range of runs, the first need not be a warm-up.
    if (advice.remedy.action == Action::SkipWarmUp && !windowState_.filter().runs) {
        line->addLink(tr("Skip warm-up"),
                      [this] { windowState_.editFilter([](Filter& filter) { ++filter.skip; }); });
    }
    if (advice.block) {
        line->addLink(advice.remedy.action == Action::SkipWarmUp ? tr("Show why") : tr("Show"),
                      [this, subject = advice.subject] { windowState_.reveal("timeline", subject); });
    }
    return line;
}

QWidget* FindingsList::lineOfChange(const Advice& advice, bool isOpen) {
    const std::string stake = advice.stakeText(windowState_.timeScale());
    const QString title = sentencesOf({advice.title + (stake.empty() ? "" : ": ") + stake});
    const QString evidence = sentencesOf({advice.evidence, advice.placeText()});
    const QString change = sentencesOf({advice.changeText(controlWording)});
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins(0, 0, 0, 4);
    column->addWidget(mutedLabel(keepingUnits(evidence)));
    column->addWidget(wrappingLabel(change));
    if (!advice.python.empty()) {
        column->addLayout(codeToCopy(toQString(advice.python)));
    }
    auto* line = new FindingLine(Severity::Warning, title, true);
    line->setCopiedText(QStringList{title, evidence, change, toQString(advice.python)}.join('\n'));
    line->addBody(body, isOpen, [this, subject = advice.subject] { windowState_.select(subject); });
    line->addLink(tr("Show where"), [this, page = advice.report, subject = advice.subject] {
        windowState_.reveal(page, subject);
    });
    return line;
}

}  // namespace etscope
