#include "model/loading/tables/background_store.h"

#include <chrono>
#include <utility>

#include "model/base/task.h"
#include "model/store/empty_store.h"

namespace etscope {

BackgroundStore::BackgroundStore(const Progress& progress)
    : progress_(progress),
      jobProgress_([this](std::string_view /*stage*/, double fraction) {
          progress_.stopIfCancelled();
          fraction_ = fraction;
      }),
      lastJob_(startTask([this] {
          database_ = emptyStore();
          // A load that fails is thrown away, so nothing is rolled back.
          database_.execute("PRAGMA journal_mode = OFF; BEGIN");
      })) {}

void BackgroundStore::add(Job job) {
    lastJob_ = startTask([this, job = std::move(job), earlier = std::move(lastJob_)]() mutable {
        earlier.get();
        job(database_, jobProgress_);
    });
}

Database BackgroundStore::finish() {
    while (lastJob_.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
        progress_.report("Storing events and graphs", fraction_);
    }
    lastJob_.get();
    return std::move(database_);
}

}  // namespace etscope
