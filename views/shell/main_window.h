#pragma once

#include <QMainWindow>

#include "model/loading/load.h"
#include "views/shell/opening/opener.h"
#include "views/state/window_state.h"

class QLineEdit;
class QSplitter;
class QStackedWidget;

namespace etscope {

class PageTabs;
class TimeControls;

/// Puts the parts of the window together. They talk through the window state, so it holds no logic of its
/// own.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(LoadFunction load, const QString& sampleFolder);
    ~MainWindow() override;

    WindowState& windowState() { return windowState_; }
    Opener& opener() { return opener_; }
    PageTabs& pages() { return *pages_; }
    /// The menu command of this name, which must exist.
    QAction* command(const char* name) const;

protected:
    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void buildMenus(const QString& sampleFolder);
    void addPaneSwitch(QMenu& menu, QWidget* pane, const char* name, const QString& text,
                       const QKeySequence& key);
    void buildToolBar();
    void buildWorkbench(QStackedWidget* pageStack);
    QWidget* buildCentre();
    void showState();

    WindowState windowState_;
    Opener opener_;
    PageTabs* pages_ = nullptr;
    TimeControls* timeControls_;
    QLineEdit* textFilter_;
    QToolBar* toolBar_;
    /// The sidebar beside the rest, and in that the page beside the details.
    QSplitter* workbench_;
    QSplitter* pageSplitter_;
    /// The welcome page, a blank while the first files load, or the workbench.
    QStackedWidget* states_;
};

}  // namespace etscope
