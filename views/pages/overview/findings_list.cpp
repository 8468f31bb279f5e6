#include "views/pages/overview/findings_list.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QToolButton>

#include "views/assignment/assignment_dialog.h"
#include "views/theme/colors.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

QWidget* severityStripe(Severity severity) {
    auto* stripe = new QWidget;
    stripe->setFixedWidth(3);
    stripe->setBackgroundRole(QPalette::Window);
    stripe->setAutoFillBackground(true);
    QPalette palette;
    palette.setColor(QPalette::Window, severityColor(severity));
    stripe->setPalette(palette);
    return stripe;
}

QToolButton* linkButton(const QString& text) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setCursor(Qt::PointingHandCursor);
    QPalette palette;
    palette.setColor(QPalette::ButtonText, palette.link().color());
    palette.setColor(QPalette::WindowText, palette.link().color());
    button->setPalette(palette);
    return button;
}

}  // namespace

FindingsList::FindingsList(WindowState& windowState, QWidget* parent)
    : QFrame(parent), windowState_(windowState) {
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    (new QVBoxLayout(this))->setContentsMargins({});
}

void FindingsList::setFindings(const std::vector<Finding>& findings, bool isAmbiguous) {
    discard(lines_);
    lines_ = new QWidget;
    auto* column = new QVBoxLayout(lines_);
    column->setContentsMargins({});
    column->setSpacing(3);
    layout()->addWidget(lines_);

    if (isAmbiguous) {
        addLine(Severity::Warning, tr("These runs fit several methods, and the dump does not say which ran."),
                {{tr("Assign runs…"), [this] { AssignmentDialog::openFor(windowState_, window()); }}});
    }
    for (const Finding& finding : findings) {
        const bool bendsMeans =
            finding.kind == Finding::Kind::SeveralWorkloads || finding.kind == Finding::Kind::ColdFirstRun;
        addLine(bendsMeans ? Severity::Warning : Severity::Info, toQString(finding.text), linksOf(finding));
    }
    if (column->isEmpty()) {
        column->addWidget(mutedLabel(tr("Nothing stands out in these runs.")));
    }
}

std::vector<FindingsList::Link> FindingsList::linksOf(const Finding& finding) {
    const auto reveal = [this, finding](const std::string& page) {
        return [this, finding, page] { windowState_.reveal(page, finding.subject, finding.filterText); };
    };
    switch (finding.kind) {
        case Finding::Kind::SeveralWorkloads:
            return {{tr("Split runs…"), [this] { AssignmentDialog::openFor(windowState_, window()); }},
                    {tr("Show"), reveal("timeline")}};
        case Finding::Kind::ColdFirstRun: {
            std::vector<Link> links{{tr("Show why"), reveal("timeline")}};
            // Within a range of runs, the first need not be a warm-up.
            if (!windowState_.filter().runs) {
                links.insert(links.begin(),
                             {tr("Skip warm-up"),
                              [this] { windowState_.editFilter([](Filter& filter) { ++filter.skip; }); }});
            }
            return links;
        }
        default:
            return {{tr("Show"), reveal(finding.report)}};
    }
}

void FindingsList::addLine(Severity severity, const QString& text, const std::vector<Link>& links) {
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    // A line must not end between a number and its unit.
    QLabel* label =
        wrappingLabel(QString(text).replace(QRegularExpression("(\\d) ([nµm]?s\\b)"), "\\1\u00A0\\2"));
    row->addWidget(severityStripe(severity));
    row->addWidget(label, 1);
    for (const Link& link : links) {
        QToolButton* button = linkButton(link.text);
        button->setAccessibleDescription(text);
        connect(button, &QToolButton::clicked, this, link.follow);
        row->addWidget(button);
    }
    auto* copy = new QAction(tr("&Copy This Finding"), line);
    connect(copy, &QAction::triggered, line, [text] { QGuiApplication::clipboard()->setText(text); });
    line->addAction(copy);
    line->setContextMenuPolicy(Qt::ActionsContextMenu);
    lines_->layout()->addWidget(line);
}

}  // namespace etscope
