#include "views/state/query.h"

#include <algorithm>

namespace etscope {

Query::Query(Session& session, Errors errors, OtherFiles otherFiles)
    : Request(session.worker_), workspace_(session.workspace_) {
    if (otherFiles == OtherFiles::VoidIt) {
        connect(&session, &Session::aboutToReplaceProfile, this, &Request::cancel);
    }
    if (errors == Errors::ShownByWindow) {
        connect(this, &Request::failed, &session, &Session::failed);
    }
}

Query& startTask(Session& session, const QString& title) {
    // The worker takes jobs in order, so a task ends on the profile that it was asked of.
    auto* task = new Query(session, Query::Errors::ShownByWindow, Query::OtherFiles::WaitForIt);
    task->setParent(&session);
    QObject::connect(task, &Request::ended, task, &QObject::deleteLater);
    emit session.taskStarted(task, title);
    return *task;
}

bool hasUnfinishedTask(const Session& session) {
    return std::ranges::any_of(session.findChildren<Request*>(), &Request::isPending);
}

}  // namespace etscope
