#include "model/store/block_tables.h"

#include "model/base/error.h"
#include "model/store/column_blob.h"

namespace etscope {

void EventInserter::add(BlockId block, Ticks origin, std::span<const Ticks> durations,
                        std::span<const Ticks> offsets) {
    rows_.add({block, origin, packColumn(durations, durationBytes_), packColumn(offsets, offsetBytes_)});
}

void writeBlocks(Database& database, const Blocks& blocks) {
    Inserter<BlockRow> rows(database);
    for (const Block& block : blocks) {
        rows.add({block});
    }
}

Blocks readBlocks(const Database& database, const Catalog& catalog) {
    Blocks blocks;
    for (Statement query = selectFrom<BlockRow>(database, "ORDER BY block"); query.next();) {
        BlockRow row;
        query.read(row);
        Block& block = row.matched;
        // Its own method counts again once an assignment is cleared.
        const bool fitsItsOwn = catalog.sequences.contains({block.pattern, block.method});
        block.method = row.assignedMethod.value_or(block.method);
        if (row.assignedLabel) {
            block.match = Match::Assigned;
            block.label = *row.assignedLabel;
        }
        if (block.id != blocks.nextId() || !catalog.files.contains(block.file) || !fitsItsOwn ||
            !catalog.sequences.contains({block.pattern, block.method}) ||
            (block.kind == BlockKind::Run && !block.total)) {
            throw FormatError("its table et_block contradicts the other tables");
        }
        blocks.add(std::move(block));
    }
    return blocks;
}

}  // namespace etscope
