#include "model/loading/tables/background_store.h"

#include <chrono>
#include <utility>

#include "model/base/task.h"
#include "model/store/schema.h"

namespace etscope {

std::future<Database> startEmptyStore() {
    return startTask([] {
        Database database;
        database.execute("BEGIN");
        createSchema(database);
        return database;
    });
}

BackgroundStore::BackgroundStore(std::future<Database> empty, const Progress& progress)
    : progress_(progress),
      jobProgress_([this](std::string_view /*stage*/, double fraction) {
          progress_.stopIfCancelled();
          fraction_ = fraction;
      }),
      lastJob_(startTask([this, empty = std::move(empty)]() mutable { database_ = empty.get(); })) {}

void BackgroundStore::add(Job job) {
    lastJob_ = startTask([this, job = std::move(job), earlier = std::move(lastJob_)]() mutable {
        earlier.get();
        job(*database_, jobProgress_);
    });
}

Database BackgroundStore::finish() {
    while (lastJob_.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
        progress_.report("Storing events and graphs", fraction_);
    }
    lastJob_.get();
    return std::move(*database_);
}

}  // namespace etscope
