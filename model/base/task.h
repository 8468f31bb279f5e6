#pragma once

#include <future>
#include <memory>
#include <system_error>
#include <utility>

namespace etscope {

/// Runs `work()` on a new thread or, when the system grants none, on this one before returning. Either way
/// the future holds what `work` returned or threw, and its destructor waits.
template <typename Work>
auto startTask(Work work) {
    // Shared, because a failed start destroys the copy that it was given.
    const auto run = [shared = std::make_shared<Work>(std::move(work))] { return (*shared)(); };
    try {
        return std::async(std::launch::async, run);
    } catch (const std::system_error&) {
        auto result = std::async(std::launch::deferred, run);
        result.wait();
        return result;
    }
}

}  // namespace etscope
