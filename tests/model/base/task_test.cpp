#include "model/base/task.h"

#include <chrono>
#include <thread>

#include <pthread.h>

#include "model/base/error.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

/// Long enough that reading and measuring it use several cores.
std::unique_ptr<Profile> profileOfManyRuns() {
    ScriptedDevice device;
    for (std::uint64_t run = 0; run < 1000; ++run) {
        for (int instruction = 0; instruction < 200; ++instruction) {
            device.kernel(instruction, "", 10 + run % 3);
        }
        device.endRun();
    }
    return device.profile();
}

}  // namespace

TEST_CASE("a task gives its result or its exception", "[base][threads]") {
    CHECK(startTask([] { return std::this_thread::get_id(); }).get() != std::this_thread::get_id());
    CHECK_THROWS_WITH(startTask([] { throw Error("no room"); }).get(), "no room");
}

TEST_CASE("rows that are measured on several cores are all there", "[base][threads]") {
    const auto profile = profileOfManyRuns();
    CHECK(reportRows(*profile, "operators").total("p50_cycles") == 200 * 11);
    CHECK(reportRows(*profile, "events").where({{"event", "OPERATOR_CALL"}}).total("p50_cycles") == 200 * 11);
}

#ifdef __GLIBC__
namespace {

/// While it lives, a new thread asks for a stack that no machine has.
class NoThreads {
public:
    NoThreads() {
        pthread_getattr_default_np(&usual_);
        pthread_attr_t greedy;
        pthread_attr_init(&greedy);
        pthread_attr_setstacksize(&greedy, std::size_t{1} << 60U);
        pthread_setattr_default_np(&greedy);
        pthread_attr_destroy(&greedy);
    }
    ~NoThreads() {
        pthread_setattr_default_np(&usual_);
        pthread_attr_destroy(&usual_);
    }
    NoThreads(const NoThreads&) = delete;
    NoThreads& operator=(const NoThreads&) = delete;

private:
    pthread_attr_t usual_{};
};

}  // namespace

TEST_CASE("when no thread can start, the caller does the work", "[base][threads]") {
    const CsvRows expected = reportRows(*openPaths({sampleFolder()}), "operators");
    const NoThreads noThreads;
    auto task = startTask(
        [owned = std::make_unique<int>(7)] { return std::pair(*owned, std::this_thread::get_id()); });
    REQUIRE(task.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
    CHECK(task.get() == std::pair(7, std::this_thread::get_id()));
    CHECK_THROWS_WITH(startTask([] { throw Error("no room"); }).get(), "no room");
    CHECK(reportRows(*openPaths({sampleFolder()}), "operators") == expected);
}
#endif

}  // namespace etscope::test
