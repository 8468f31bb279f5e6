// Writes ETDumps, event by event.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "schemas/etdump_generated.h"

namespace etscope::test {

struct WrittenEvent {
    std::string_view name;
    /// Negative: it belongs to no instruction, which the runtime writes as chain -1 and instruction 0.
    int instruction = -1;
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    int delegateNumber = -1;
    std::string_view delegateText;
    std::string_view metadata;
};

class DumpWriter {
public:
    using EventOffset = flatbuffers::Offset<etdump::Event>;

    /// Adds a profile event to the block being written.
    EventOffset add(const WrittenEvent& event);
    /// Adds an event of any kind that was made with builder().
    void add(EventOffset event) { events_.push_back(event); }
    void endBlock(std::string_view name = "Execute", int bundledInput = -1);

    /// With its size prefix, as the runtime writes it.
    std::string finish();
    std::string finishWithoutPrefix();

    flatbuffers::FlatBufferBuilder& builder() { return builder_; }

private:
    flatbuffers::Offset<etdump::Root> root();
    std::string bytes() const;

    flatbuffers::FlatBufferBuilder builder_;
    std::vector<EventOffset> events_;
    std::vector<flatbuffers::Offset<etdump::Block>> blocks_;
};

/// One run that took `ticks`, with nothing timed inside it.
std::string dumpOfOneRun(std::uint64_t ticks);

}  // namespace etscope::test
