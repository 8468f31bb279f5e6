#include "views/state/request.h"

#include <QPointer>

#include "views/widgets/control_wording.h"
#include "views/widgets/text.h"

namespace etscope {

Request::~Request() {
    if (progress_) {
        progress_->cancel();
    }
}

void Request::cancel() {
    if (progress_) {
        std::exchange(progress_, nullptr)->cancel();
        emit ended();
    }
}

std::shared_ptr<Progress> Request::makeProgress() {
    // The listener runs on other threads, where only the worker is sure to be alive.
    return std::make_shared<Progress>(
        [worker = &worker_, self = QPointer(this)](std::string_view stage, double fraction) {
            QMetaObject::invokeMethod(
                worker,
                [self, text = toQString(stage), fraction] {
                    if (self && self->isPending()) {
                        emit self->progressed(text, fraction);
                    }
                },
                Qt::QueuedConnection);
        });
}

void Request::post(std::function<Worker::Reply(const Progress&)> job) {
    if (progress_) {
        progress_->cancel();
    }
    progress_ = makeProgress();
    // A reply is delivered only while its Progress is not cancelled, and so while `this` lives.
    worker_.post(progress_, [this, progress = progress_, job = std::move(job)]() -> Worker::Reply {
        Worker::Reply reply;
        try {
            reply = job(*progress);
        } catch (const std::exception& error) {
            reply = [this, message = toQString(messageOf(error, controlWording)),
                     cause = std::current_exception()] { emit failed(message, cause); };
        }
        return [this, reply = std::move(reply)] {
            progress_ = nullptr;
            emit ended();
            reply();
        };
    });
}

}  // namespace etscope
