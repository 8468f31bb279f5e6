// A thread that does one job at a time, so that the window's thread never waits.
#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "model/base/progress.h"

namespace etscope {

class Worker : public QObject {
    Q_OBJECT

public:
    /// Runs on the window's thread.
    using Reply = std::function<void()>;
    /// Runs on the worker's thread, and must not throw.
    using Job = std::function<Reply()>;

    Worker();
    /// Cancels the running job, waits for it, and drops the rest.
    ~Worker() override;

    /// Jobs run in order. Once `progress` is cancelled, a job does not start and its reply is dropped.
    void post(std::shared_ptr<Progress> progress, Job job);
    /// Whether every job has run and been replied to.
    bool isIdle() const { return unanswered_ == 0; }

signals:
    /// From the worker's thread. It carries nothing, because ThreadSanitizer cannot see Qt's own locks.
    void replyQueued();

private:
    struct Entry {
        std::shared_ptr<Progress> progress;
        Job job;
    };

    void serve();
    /// Waits for a job. False when the worker is stopping.
    bool take(Entry& entry);
    void deliverReply();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Entry> queue_;
    std::deque<std::pair<std::shared_ptr<Progress>, Reply>> replies_;
    std::shared_ptr<Progress> running_;
    bool stopping_ = false;
    /// For the window's thread alone.
    int unanswered_ = 0;
    std::thread thread_;
};

}  // namespace etscope
