#include "views/state/query.h"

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
    QObject::connect(task, &Request::ended, task, &QObject::deleteLater);
    emit session.taskStarted(task, title);
    return *task;
}

}  // namespace etscope
