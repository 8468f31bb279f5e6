#include "views/state/query.h"

#include <algorithm>

#include "model/base/task.h"

namespace etscope {

Query::Query(WindowState& windowState, Errors errors, OtherFiles otherFiles)
    : Request(windowState.worker_), workspace_(windowState.workspace_) {
    if (otherFiles == OtherFiles::VoidIt) {
        connect(&windowState, &WindowState::aboutToReplaceProfile, this, &Request::cancel);
    }
    if (errors == Errors::ShownByWindow) {
        connect(this, &Request::failed, &windowState, &WindowState::failed);
    }
}

Query& startTask(WindowState& windowState, const QString& title) {
    // The worker takes jobs in order, so a task ends on the profile that it was asked of.
    auto* task = new Query(windowState, Query::Errors::ShownByWindow, Query::OtherFiles::WaitForIt);
    task->setParent(&windowState);
    QObject::connect(task, &Request::ended, task, &QObject::deleteLater);
    emit windowState.taskStarted(task, title);
    return *task;
}

bool hasUnfinishedTask(const WindowState& windowState) {
    return std::ranges::any_of(windowState.findChildren<Request*>(), &Request::isPending);
}

}  // namespace etscope
