#include "views/state/worker.h"

#include <utility>

namespace etscope {

Worker::Worker() : thread_([this] { serve(); }) {}

Worker::~Worker() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
        if (running_) {
            running_->cancel();
        }
    }
    wake_.notify_one();
    thread_.join();
}

void Worker::post(std::shared_ptr<Progress> progress, Job job) {
    ++unanswered_;
    {
        const std::lock_guard lock(mutex_);
        queue_.push_back({std::move(progress), std::move(job)});
    }
    wake_.notify_one();
}

bool Worker::take(Entry& entry) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (stopping_) {
        return false;
    }
    entry = std::move(queue_.front());
    queue_.pop_front();
    running_ = entry.progress;
    return true;
}

void Worker::serve() {
    for (Entry entry; take(entry); entry = {}) {
        Reply reply = entry.progress->cancelled() ? Reply() : entry.job();
        auto deliver = [this, progress = entry.progress, reply = std::move(reply)] {
            --unanswered_;
            if (reply && !progress->cancelled()) {
                reply();
            }
        };
        QMetaObject::invokeMethod(this, std::move(deliver), Qt::QueuedConnection);
    }
}

}  // namespace etscope
