#pragma once

#include <QPointer>
#include <QStatusBar>
#include <vector>

#include "views/state/window_state.h"

class QLabel;
class QProgressBar;

namespace etscope {

class Opener;

/// What is open, what was just done, and the progress of long work with its Cancel button.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(WindowState& windowState, const Opener& opener);

private:
    struct Task {
        QPointer<Request> request;
        QString title;
    };

    void track(Request* request, const QString& title);
    void showLatestTask();
    void showProgress(const QString& stage, double fraction);

    QLabel* summary_;
    QWidget* taskRow_;
    QLabel* taskText_;
    QProgressBar* progress_;
    std::vector<Task> tasks_;
};

}  // namespace etscope
