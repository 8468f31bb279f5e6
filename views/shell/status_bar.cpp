#include "views/shell/status_bar.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QToolButton>
#include <algorithm>

#include "model/base/text/format.h"
#include "views/shell/opening/opener.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

QString profileSummary(const WindowState& windowState, const Opener& opener) {
    if (!windowState.isOpen()) {
        return {};
    }
    const std::int64_t runs = std::ranges::count(windowState.blocks(), BlockKind::Run, &Block::kind);
    const FractionalTicks nanoseconds{static_cast<double>(opener.loadTime().count())};
    return toQString(formatCount(std::ssize(windowState.snapshot().methods), "method") + " · " +
                     formatCount(runs, "run") + " · loaded in " + formatDuration(nanoseconds, {}));
}

}  // namespace

StatusBar::StatusBar(WindowState& windowState, const Opener& opener)
    : summary_(mutedLabel()), taskRow_(new QWidget), taskText_(plainLabel()), progress_(new QProgressBar) {
    setSizeGripEnabled(false);
    summary_->setContentsMargins(6, 0, 0, 0);
    progress_->setTextVisible(false);
    progress_->setFixedSize(180, 10);
    progress_->setAccessibleName(tr("Progress"));
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancel");
    cancel->setText(tr("Cancel"));
    cancel->setShortcut(QKeySequence::Cancel);

    auto* row = new QHBoxLayout(taskRow_);
    row->setContentsMargins({});
    row->addWidget(taskText_);
    row->addWidget(progress_);
    row->addWidget(cancel);
    addWidget(summary_);
    addPermanentWidget(taskRow_);
    // The window does not jump when a task starts.
    summary_->setMinimumHeight(taskRow_->sizeHint().height());
    taskRow_->hide();

    connect(cancel, &QToolButton::clicked, this, [this] {
        if (!tasks_.empty() && tasks_.back().request) {
            tasks_.back().request->cancel();
        }
    });
    connect(&windowState, &WindowState::taskStarted, this, &StatusBar::track);
    connect(&windowState, &WindowState::announced, this, [this](const QString& message) {
        constexpr int kMilliseconds = 8000;
        showMessage(message, kMilliseconds);
    });
    connect(&windowState, &WindowState::profileChanged, this,
            [this, &windowState, &opener] { summary_->setText(profileSummary(windowState, opener)); });
}

void StatusBar::track(Request* request, const QString& title) {
    tasks_.push_back({request, title});
    connect(request, &Request::progressed, this, [this, request](const QString& stage, double fraction) {
        if (tasks_.back().request == request) {
            showProgress(stage, fraction);
        }
    });
    connect(request, &Request::ended, this, [this, request] {
        request->disconnect(this);
        std::erase_if(tasks_, [request](const Task& task) { return task.request == request; });
        showLatestTask();
    });
    showLatestTask();
}

void StatusBar::showLatestTask() {
    taskRow_->setVisible(!tasks_.empty());
    if (!tasks_.empty()) {
        taskText_->setText(tasks_.back().title);
        // No range: busy, until the task says how far it is.
        progress_->setRange(0, 0);
    }
}

void StatusBar::showProgress(const QString& stage, double fraction) {
    constexpr int kSteps = 1000;
    taskText_->setText(tasks_.back().title + " · " + stage);
    progress_->setRange(0, kSteps);
    progress_->setValue(qRound(fraction * kSteps));
}

}  // namespace etscope
