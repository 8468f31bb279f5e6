#pragma once

#include <atomic>
#include <functional>
#include <string_view>
#include <utility>

#include "model/base/error.h"

namespace etscope {

/// How long work says where it is, and how it is stopped. Any thread may call any member.
class Progress {
public:
    /// Gets a stage ("Reading the dump") and how much of it is done, from 0 to 1, on the working thread.
    using Listener = std::function<void(std::string_view stage, double fraction)>;

    Progress() = default;
    explicit Progress(Listener listener) : listener_(std::move(listener)) {}

    /// Throws Cancelled once cancel() has been called.
    void report(std::string_view stage, double fraction) const {
        stopIfCancelled();
        if (listener_) {
            listener_(stage, fraction);
        }
    }
    void stopIfCancelled() const {
        if (cancelled()) {
            throw Cancelled();
        }
    }

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

private:
    Listener listener_;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace etscope
