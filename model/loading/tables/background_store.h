#pragma once

#include <atomic>
#include <functional>
#include <future>

#include "model/base/progress.h"
#include "model/store/database.h"

namespace etscope {

/// A new store that other threads fill, one job after another, while the caller matches and labels.
/// Whatever a job refers to must outlive this.
class BackgroundStore {
public:
    using Job = std::function<void(Database&, const Progress&)>;

    explicit BackgroundStore(const Progress& progress);
    /// When loading fails, nobody waits for the jobs to finish.
    ~BackgroundStore() { jobProgress_.cancel(); }
    BackgroundStore(const BackgroundStore&) = delete;
    BackgroundStore& operator=(const BackgroundStore&) = delete;

    void add(Job job);
    /// Waits for the jobs, and throws what one of them threw. The transaction is left open.
    Database finish();

private:
    const Progress& progress_;
    Database database_;
    std::atomic<double> fraction_ = 0;
    /// Only the loading thread talks to the caller's listener.
    Progress jobProgress_;
    std::future<void> lastJob_;
};

}  // namespace etscope
