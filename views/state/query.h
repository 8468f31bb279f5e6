#pragma once

#include <utility>

#include "model/base/task.h"
#include "views/state/request.h"
#include "views/state/window_state.h"
#include "views/state/workspace.h"

namespace etscope {

/// How a view asks about the open profile. Keep one for each thing that is asked independently.
/// Opening other files voids it, so an answer always fits WindowState::catalog(). Failures reach the user
/// through WindowState::failed, unless the asker says that it shows them itself.
class Query : public Request {
public:
    enum class Errors { ShownByWindow, ShownByAsker };
    enum class OtherFiles { VoidIt, WaitForIt };

    explicit Query(WindowState& windowState, Errors errors = Errors::ShownByWindow,
                   OtherFiles otherFiles = OtherFiles::VoidIt);

    /// `job` has one of the forms that runOn() takes. It runs on the worker, so it captures values
    /// and no widgets. `then` gets its result on the window's thread.
    template <typename Job, typename Then>
    void ask(Job job, Then then) {
        start([workspace = &workspace_,
               job = std::move(job)](const Progress& progress) { return runOn(*workspace, progress, job); },
              std::move(then));
    }

private:
    const Workspace& workspace_;
};

/// A query for a command of the user's, such as an export, that shows its progress with a Cancel
/// button. Ask it once; it is deleted when it ends. Opening other files does not void it.
Query& startTask(WindowState& windowState, const QString& title);
bool hasUnfinishedTask(const WindowState& windowState);

}  // namespace etscope
