#include <QCoreApplication>
#include <future>
#include <thread>

#include "tests/support/catch.h"
#include "views/state/request.h"

namespace etscope::test {
namespace {

void drain(const Worker& worker) {
    while (!worker.isIdle()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

auto answering(int answer) {
    return [answer](const Progress& /*unused*/) { return answer; };
}

}  // namespace

TEST_CASE("A newer request voids its asker's older ones, and no one else's", "[worker][threads]") {
    Worker worker;
    Request mine(worker);
    Request theirs(worker);
    std::vector<int> answers;
    const auto note = [&](int answer) { answers.push_back(answer); };
    mine.start(answering(1), note);
    theirs.start(answering(2), note);
    mine.start(answering(3), note);
    Request(worker).start(answering(4), note);
    drain(worker);
    CHECK(answers == std::vector{2, 3});
}

TEST_CASE("Jobs run off the window's thread, and their failures come back to it", "[worker][threads]") {
    Worker worker;
    Request request(worker);
    std::thread::id ranOn;
    std::string failure;
    QObject::connect(&request, &Request::failed,
                     [&](const QString& message) { failure = message.toStdString(); });
    request.start(
        [&](const Progress& /*unused*/) {
            ranOn = std::this_thread::get_id();
            throw Error("no room");
        },
        [] { FAIL("a job that threw has no result"); });
    drain(worker);
    CHECK(ranOn != std::this_thread::get_id());
    CHECK(failure == "no room");
    CHECK_FALSE(request.isPending());
}

TEST_CASE("Closing down stops a running job", "[worker][threads]") {
    std::promise<void> started;
    bool stopped = false;
    {
        Worker worker;
        const auto progress = std::make_shared<Progress>();
        worker.post(progress, [&, progress] {
            started.set_value();
            while (!progress->cancelled()) {
                std::this_thread::yield();
            }
            stopped = true;
            return Worker::Reply();
        });
        started.get_future().wait();
    }
    CHECK(stopped);
}

}  // namespace etscope::test
