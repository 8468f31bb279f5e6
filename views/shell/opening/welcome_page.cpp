#include "views/shell/opening/welcome_page.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QListWidget>
#include <QPushButton>

#include "views/shell/opening/bundle_memory.h"
#include "views/shell/opening/opener.h"
#include "views/theme/icons.h"
#include "views/widgets/labels.h"
#include "views/widgets/missing_file.h"
#include "views/widgets/text.h"
#include "views/widgets/wrapping_list.h"

namespace etscope {
namespace {

QLayout* welcomeMasthead() {
    auto* icon = new QLabel;
    icon->setPixmap(applicationIcon().pixmap(64));
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(headingLabel("etscope", 2.2));
    words->addWidget(mutedLabel(QObject::tr("Where does your ExecuTorch model's time go?")));
    auto* masthead = new QHBoxLayout;
    masthead->setSpacing(14);
    masthead->addWidget(icon);
    masthead->addLayout(words, 1);
    return masthead;
}

QLayout* welcomeButtons(const QList<QAction*>& actions) {
    auto* buttons = new QHBoxLayout;
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->iconText());
        button->setMinimumHeight(32);
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    return buttons;
}

QLayout* recordingGuide() {
    auto* guide = new QVBoxLayout;
    const auto addStep = [guide](const QString& title, const QString& purpose, FileKind kind) {
        guide->addSpacing(10);
        guide->addWidget(headingLabel(title));
        guide->addWidget(mutedLabel(purpose));
        guide->addWidget(codeLabel(missingFile(kind).code));
    };
    guide->addWidget(headingLabel(QObject::tr("Record your own"), 1.25));
    guide->addWidget(mutedLabel(QObject::tr(
        "etscope reads three files. Any one of them opens alone, and together they tell the most.")));
    addStep(QObject::tr("1. The ETRecord, at export"),
            QObject::tr("Links each operator to your nn.Module and your line of Python."), FileKind::Record);
    addStep(QObject::tr("2. The .pte program, from the same export"),
            QObject::tr("Gives the methods' names, the weights, and what is inside each delegate."),
            FileKind::Program);
    addStep(QObject::tr("3. The ETDump, on the device"),
            QObject::tr("Holds the times of every run. Record makes one for you, or:"), FileKind::Dump);
    guide->addStretch();
    return guide;
}

}  // namespace

WelcomePage::WelcomePage(Opener& opener, const QList<QAction*>& actions)
    : recent_(new WrappingList(kMostRecentBundles)), recentHeading_(headingLabel(tr("Recent"), 1.25)) {
    recent_->setObjectName("recent");
    recent_->setAccessibleName(tr("Recently opened"));
    recent_->viewport()->setCursor(Qt::PointingHandCursor);
    const auto openRecent = [&opener](const QListWidgetItem* item) {
        opener.open(item->data(Qt::UserRole).toStringList());
    };
    connect(recent_, &QListWidget::itemClicked, this, openRecent);
    connect(recent_, &QListWidget::itemActivated, this, openRecent);

    auto* start = new QVBoxLayout;
    start->addLayout(welcomeMasthead());
    start->addSpacing(18);
    start->addLayout(welcomeButtons(actions));
    start->addWidget(mutedLabel(tr("Or drop files, a folder or a zip on this window.")));
    start->addSpacing(18);
    start->addWidget(recentHeading_);
    start->addWidget(recent_);
    start->addStretch();

    auto* columns = new QWidget;
    columns->setMaximumSize(1140, 560);
    auto* sideBySide = new QHBoxLayout(columns);
    sideBySide->setSpacing(56);
    sideBySide->addLayout(start, 4);
    sideBySide->addLayout(recordingGuide(), 5);
    start->setSpacing(6);
    sideBySide->itemAt(1)->layout()->setSpacing(6);

    auto* page = new QWidget;
    (new QHBoxLayout(page))->addWidget(columns);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setBackgroundRole(QPalette::Base);
}

void WelcomePage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    recent_->clear();
    for (const QStringList& paths : recentBundles()) {
        const QString folder = QDir::toNativeSeparators(QFileInfo(paths.front()).path());
        auto* item = new QListWidgetItem(themedIcon("open"), bundleTitle(paths) + "  —  " + folder, recent_);
        item->setData(Qt::UserRole, paths);
        item->setToolTip(plainToolTip(paths.join('\n')));
    }
    recent_->setVisible(recent_->count() > 0);
    recentHeading_->setVisible(recent_->count() > 0);
}

}  // namespace etscope
