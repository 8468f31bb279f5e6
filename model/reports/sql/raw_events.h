#pragma once

#include <vector>

#include "model/store/profile.h"

namespace etscope {

constexpr const char* kRawEventsTable = "raw_events";

/// While it lives, the profile's connection has a read-only virtual table with a row for each event of
/// `blocks`, read from the blobs as it is asked for. It must outlive the statements that use the table.
class RawEvents {
public:
    struct Source {
        const Profile& profile;
        /// Ascending.
        std::vector<BlockId> blocks;
    };

    explicit RawEvents(Source source);
    ~RawEvents();
    RawEvents(const RawEvents&) = delete;
    RawEvents& operator=(const RawEvents&) = delete;

private:
    Source source_;
};

}  // namespace etscope
