#pragma once

#include <QObject>
#include <QString>
#include <exception>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "views/state/worker.h"

namespace etscope {

/// One asker's line to a worker. A newer job voids the older one, as does destroying the request.
class Request : public QObject {
    Q_OBJECT

public:
    explicit Request(Worker& worker, QObject* parent = nullptr) : QObject(parent), worker_(worker) {}
    ~Request() override;

    /// Runs `job(const Progress&)` on the worker, then `then(result)` on the window's thread.
    template <typename Job, typename Then>
    void start(Job job, Then then) {
        post([job = std::move(job), then = std::move(then)](const Progress& progress) -> Worker::Reply {
            using Result = std::invoke_result_t<const Job&, const Progress&>;
            if constexpr (std::is_void_v<Result>) {
                job(progress);
                return then;
            } else {
                auto result = std::make_shared<Result>(job(progress));
                return [then, result] { then(std::move(*result)); };
            }
        });
    }
    /// A running job stops when it next looks at its Progress. Its result is dropped in any case.
    void cancel();
    bool isPending() const { return progress_ != nullptr; }

signals:
    void progressed(const QString& stage, double fraction);
    /// The job threw. `cause` is for those who tell one kind of failure from another.
    void failed(const QString& message, const std::exception_ptr& cause);
    /// The job succeeded, failed or was cancelled. Comes before `then` or failed().
    void ended();

private:
    void post(std::function<Worker::Reply(const Progress&)> job);
    std::shared_ptr<Progress> makeProgress();

    Worker& worker_;
    std::shared_ptr<Progress> progress_;
};

}  // namespace etscope
