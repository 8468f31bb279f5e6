// The tables et_block and et_block_events.
#pragma once

#include <span>
#include <vector>

#include "model/store/rows.h"
#include "model/store/tables/time_rows.h"

namespace etscope {

class EventInserter {
public:
    explicit EventInserter(Database& database) : rows_(database) {}

    /// `origin` is the device clock's reading at the block's start.
    void add(BlockId block, Ticks origin, std::span<const Ticks> durations, std::span<const Ticks> offsets);

private:
    Inserter<BlockEventsRow> rows_;
    std::vector<std::uint8_t> durationBytes_;
    std::vector<std::uint8_t> offsetBytes_;
};

void writeBlocks(Database& database, const Blocks& blocks);

/// With the user's assignments applied. Throws FormatError when the tables do not fit the catalog.
Blocks readBlocks(const Database& database, const Catalog& catalog);

}  // namespace etscope
