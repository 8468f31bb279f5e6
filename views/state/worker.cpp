#include "views/state/worker.h"

#include <utility>

namespace etscope {

Worker::Worker() : thread_([this] { serve(); }) {
    connect(this, &Worker::replyQueued, this, &Worker::deliverReply, Qt::QueuedConnection);
}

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
        {
            const std::lock_guard lock(mutex_);
            replies_.emplace_back(entry.progress, std::move(reply));
        }
        emit replyQueued();
    }
}

void Worker::deliverReply() {
    std::unique_lock lock(mutex_);
    const auto [progress, reply] = std::move(replies_.front());
    replies_.pop_front();
    lock.unlock();
    --unanswered_;
    if (reply && !progress->cancelled()) {
        reply();
    }
}

}  // namespace etscope
