#pragma once

#include <cstddef>

#include "model/records/logged.h"
#include "parsers/dump/dump_outline.h"

namespace etscope {

/// Collects debug and allocation events. Past its limit it stops, so that the dump's times still open.
class LoggedEventReader {
public:
    explicit LoggedEventReader(LoggedEvents& events) : events_(events) {}

    /// The block's events must have been verified. Throws FormatError.
    void read(const BlockOutline& block, std::size_t number);

private:
    bool hasRoomFor(std::size_t bytes);
    void add(LoggedValue value);
    void readDebugEvent(const etdump::DebugEvent& event, std::size_t block);

    LoggedEvents& events_;
    std::size_t bytes_ = 0;
};

}  // namespace etscope
