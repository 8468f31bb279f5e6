#include "views/shell/main_window.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMouseEvent>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>
#include <utility>

#include "views/details/details_pane.h"
#include "views/pages/page.h"
#include "views/shell/commands/commands.h"
#include "views/shell/controls/filter_chips.h"
#include "views/shell/controls/filter_controls.h"
#include "views/shell/controls/time_controls.h"
#include "views/shell/diagnostics_view.h"
#include "views/shell/keyboard/focus_ring.h"
#include "views/shell/keyboard/tab_order.h"
#include "views/shell/opening/bundle_memory.h"
#include "views/shell/opening/drop_zones.h"
#include "views/shell/opening/welcome_page.h"
#include "views/shell/page_tabs.h"
#include "views/shell/sidebar/sidebar.h"
#include "views/shell/status_bar.h"
#include "views/state/query.h"
#include "views/theme/appearance.h"
#include "views/theme/icons.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"

namespace etscope {
namespace {

constexpr const char* kGeometryKey = "window/geometry";

Banner* failureBanner(WindowState& windowState, Opener& opener) {
    auto* banner = new Banner("failure");
    QObject::connect(&windowState, &WindowState::failed, banner,
                     [banner](const QString& message) { banner->tell(Severity::Error, message); });
    QObject::connect(&opener, &Opener::failed, banner, [banner, &opener](const QString& message) {
        banner->tell(Severity::Error, message, {Banner::tr("Try Again"), [&opener] { opener.retry(); }});
    });
    QObject::connect(&windowState, &WindowState::taskStarted, banner, &QWidget::hide);
    return banner;
}

Banner* reloadBanner(WindowState& windowState, Opener& opener) {
    auto* banner = new Banner("changedOnDisk");
    QObject::connect(
        &opener, &Opener::changedOnDisk, banner, [banner, &opener](const QString& path, bool isGone) {
            const QFileInfo file(path);
            banner->tell(
                Severity::Info,
                (isGone ? Banner::tr("%1 is gone from the disk. The window still shows what it held.")
                        : Banner::tr("%1 is new or has changed on disk."))
                    .arg(file.dir().dirName() + "/" + file.fileName()),
                {Banner::tr("Reload"), [&opener] { opener.reload(); }});
        });
    QObject::connect(&windowState, &WindowState::profileReplaced, banner, &QWidget::hide);
    return banner;
}

}  // namespace

MainWindow::MainWindow(LoadFunction load, const QString& sampleFolder)
    : opener_(windowState_, std::move(load), this),
      timeControls_(new TimeControls(windowState_)),
      textFilter_(makeTextFilter(windowState_)),
      toolBar_(addToolBar(tr("Toolbar"))),
      states_(new QStackedWidget) {
    auto* pageStack = new QStackedWidget;
    pages_ = new PageTabs(windowState_, pageStack);
    buildWorkbench(pageStack);
    buildMenus(sampleFolder);
    buildToolBar();
    setCentralWidget(buildCentre());
    setStatusBar(new StatusBar(windowState_, opener_));
    new DropZones(opener_, this);
    ringKeyboardFocus(*this);

    if (!restoreGeometry(QSettings().value(kGeometryKey).toByteArray())) {
        // The window manager adds its frame, whose size is not known yet.
        resize(QSize(1500, 900).boundedTo(screen()->availableSize() - QSize(8, 40)));
    }
    connect(&windowState_, &WindowState::profileReplaced, this, &MainWindow::showState);
    connect(&opener_, &Opener::loadingChanged, this, &MainWindow::showState);
    showState();
}

MainWindow::~MainWindow() {
    // Children refer to the window state, which would otherwise be destroyed before them.
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

QAction* MainWindow::command(const char* name) const {
    return menuBar()->findChild<QAction*>(name);
}

void MainWindow::buildWorkbench(QStackedWidget* pageStack) {
    auto* sidebar = new Sidebar(windowState_);
    auto* diagnostics = new DiagnosticsView(windowState_, [this] { timeControls_->askForTick(); });
    connect(diagnostics, &DiagnosticsView::diagnosed, sidebar, &Sidebar::listDiagnostics);
    connect(sidebar, &Sidebar::diagnosticChosen, diagnostics, &DiagnosticsView::present);
    connect(sidebar, &Sidebar::addFilesRequested, this, [this] { command("addFiles")->trigger(); });

    pageStack->setBackgroundRole(QPalette::Base);
    pageStack->setAutoFillBackground(true);
    pageSplitter_ = rememberedSplitter("details", Qt::Horizontal,
                                       {{pageStack, 808, 5}, {new DetailsPane(windowState_), 300, 0}});
    QWidget* right = stacked({pages_, diagnostics, new FilterChips(windowState_), pageSplitter_});
    workbench_ = rememberedSplitter("sidebar", Qt::Horizontal, {{sidebar, 172, 0}, {right, 1108, 1}});
}

QWidget* MainWindow::buildCentre() {
    QLabel* opening = mutedLabel(tr("Opening…"));
    opening->setAlignment(Qt::AlignCenter);
    states_->addWidget(new WelcomePage(
        opener_, {command("openFolder"), command("openFiles"), command("record"), command("openSample")}));
    states_->addWidget(opening);
    states_->addWidget(workbench_);
    return stacked({failureBanner(windowState_, opener_), reloadBanner(windowState_, opener_), states_});
}

void MainWindow::buildMenus(const QString& sampleFolder) {
    const CommandContext context{this, &windowState_, &opener_, pages_, sampleFolder};
    QMenu& file = *menuBar()->addMenu(tr("&File"));
    addOpenCommands(file, context);
    file.addSeparator();
    addExportCommands(file, context);
    file.addSeparator();
    addCommand(file, {"quit", tr("&Quit"), tr("Ctrl+Q")}, [this] {
        close();
    })->setMenuRole(QAction::QuitRole);

    QMenu& edit = *menuBar()->addMenu(tr("&Edit"));
    addEditCommands(edit, context);
    addProfileCommand(edit, windowState_, {"find", tr("&Filter"), QKeySequence::Find, "search"}, [this] {
        textFilter_->setFocus();
        textFilter_->selectAll();
    });

    QMenu& view = *menuBar()->addMenu(tr("&View"));
    addPaneSwitch(view, workbench_->widget(0), "sidebar", tr("&Methods and Files"), tr("Ctrl+B"));
    addPaneSwitch(view, pageSplitter_->widget(1), "details", tr("&Details"), tr("Ctrl+I"));
    view.addSeparator();
    addProfileCommand(view, windowState_, {"tick", tr("&Tick and Clock…"), {}, "clock"},
                      [this] { timeControls_->askForTick(); });
    addAppearanceCommands(*view.addMenu(tr("&Colours")));

    QMenu& go = *menuBar()->addMenu(tr("&Go"));
    addGoCommands(go, context);
    go.addSeparator();
    addPaneSteps(go, windowState_,
                 {toolBar_, workbench_->widget(0), pageSplitter_->widget(0), pageSplitter_->widget(1)});
    addHelpCommands(*menuBar()->addMenu(tr("&Help")), context);
}

void MainWindow::addPaneSwitch(QMenu& menu, QWidget* pane, const char* name, const QString& text,
                               const QKeySequence& key) {
    const QString setting = QString("window/%1Shown").arg(name);
    QAction* action = addProfileCommand(menu, windowState_, {name, text, key}, [pane, setting] {
        pane->setHidden(!pane->isHidden());
        QSettings().setValue(setting, !pane->isHidden());
    });
    action->setCheckable(true);
    action->setChecked(QSettings().value(setting, true).toBool());
    pane->setVisible(action->isChecked());
}

void MainWindow::buildToolBar() {
    toolBar_->setMovable(false);
    toolBar_->toggleViewAction()->setVisible(false);
    toolBar_->addActions({command("openFolder"), command("back"), command("forward")});
    toolBar_->addSeparator();
    toolBar_->addWidget(makeMethodBox(windowState_));
    toolBar_->addWidget(makeRunsField(windowState_));
    toolBar_->addWidget(makeWarmUpSwitch(windowState_));
    toolBar_->addSeparator();
    toolBar_->addWidget(timeControls_);
    toolBar_->addSeparator();
    toolBar_->addWidget(textFilter_);
    toolBar_->addActions({command("exportCsv"), command("details")});
    command("exportCsv")->setIconText(tr("Export CSV"));
    command("details")->setIcon(themedIcon("details"));
    command("details")->setIconVisibleInMenu(false);
    qobject_cast<QToolButton*>(toolBar_->widgetForAction(command("exportCsv")))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void MainWindow::showState() {
    const bool isOpen = windowState_.isOpen();
    const bool isFirstShown = isOpen && states_->currentWidget() != workbench_;
    toolBar_->setVisible(isOpen);
    states_->setCurrentIndex(isOpen ? 2 : static_cast<int>(opener_.isLoading()));
    if (isFirstShown) {
        pages_->currentPage()->takeFocus(Qt::OtherFocusReason);
    }
    setWindowTitle(isOpen ? bundleTitle(opener_.paths()) + " — etscope" : QString("etscope"));
}

bool MainWindow::event(QEvent* event) {
    // The system has turned light or dark.
    if (event->type() == QEvent::ThemeChange) {
        setAppearance(rememberedAppearance());
    }
    return QMainWindow::event(event);
}

bool MainWindow::focusNextPrevChild(bool next) {
    return focusNextStop(*this, next);
}

void MainWindow::showEvent(QShowEvent* event) {
    // On a small screen the pages need the room more, and the toolbar lists the methods too.
    constexpr int kNarrowWindow = 1100;
    if (width() < kNarrowWindow && !QSettings().contains("window/sidebarShown")) {
        workbench_->widget(0)->hide();
        command("sidebar")->setChecked(false);
    }
    QMainWindow::showEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (hasUnfinishedTask(windowState_)) {
        emit windowState_.failed(tr("A file is still being written. Wait for it, or press Cancel below."));
        event->ignore();
        return;
    }
    QSettings().setValue(kGeometryKey, saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Outside dialogs Qt presses a button only with Space, though ours look like links.
    auto* button = qobject_cast<QAbstractButton*>(focusWidget());
    if (button != nullptr && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        button->click();
    } else {
        QMainWindow::keyPressEvent(event);
    }
}

void MainWindow::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::BackButton) {
        windowState_.goBack();
    } else if (event->button() == Qt::ForwardButton) {
        windowState_.goForward();
    }
}

}  // namespace etscope
