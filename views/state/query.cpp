#include "views/state/query.h"

#include <algorithm>

namespace etscope {

Query::Query(Session& session, Errors errors) : Request(session.worker_), workspace_(session.workspace_) {
    connect(&session, &Session::aboutToReplaceProfile, this, &Request::cancel);
    if (errors == Errors::ShownByWindow) {
        connect(this, &Request::failed, &session, &Session::failed);
    }
}

Query& startTask(Session& session, const QString& title) {
    auto* task = new Query(session);
    task->setParent(&session);
    // The worker takes jobs in order, so a task ends on the profile that it was asked of.
    QObject::disconnect(&session, &Session::aboutToReplaceProfile, task, &Request::cancel);
    QObject::connect(task, &Request::ended, task, &QObject::deleteLater);
    emit session.taskStarted(task, title);
    return *task;
}

bool hasUnfinishedTask(const Session& session) {
    return std::ranges::any_of(session.findChildren<Request*>(), &Request::isPending);
}

}  // namespace etscope
