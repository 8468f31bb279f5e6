#include "model/store/block_tables.h"

#include "model/base/error.h"
#include "model/store/column_blob.h"

namespace etscope {

EventInserter::EventInserter(Database& database)
    : addEvents_(database.prepare("INSERT INTO et_block_events VALUES(?, ?, ?, ?)")) {}

void EventInserter::add(BlockId block, Ticks origin, std::span<const Ticks> durations,
                        std::span<const Ticks> offsets) {
    addEvents_.run(block, origin, packColumn(durations, durationBytes_), packColumn(offsets, offsetBytes_));
}

void writeBlocks(Database& database, const Blocks& blocks) {
    Statement add =
        database.prepare("INSERT INTO et_block VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)");
    for (const Block& block : blocks) {
        add.run(block.id, block.file, block.name, block.kind, block.pattern, block.bundledInput, block.start,
                block.length, block.total, block.method, block.match, block.label);
    }
}

Blocks readBlocks(const Database& database, const Catalog& catalog) {
    Blocks blocks;
    for (Statement row = database.query(
             "SELECT block, file_id, name, kind, pattern_id, bundled_input, start, length, total,"
             " coalesce(assigned_method_id, method_id), iif(assigned_label IS NULL, match, 'assigned'),"
             " coalesce(assigned_label, label) FROM et_block ORDER BY block");
         row.next();) {
        Block block;
        row.read(block.id, block.file, block.name, block.kind, block.pattern, block.bundledInput, block.start,
                 block.length, block.total, block.method, block.match, block.label);
        if (block.id != blocks.nextId() || !catalog.files.contains(block.file) ||
            !catalog.sequences.contains({block.pattern, block.method}) ||
            (block.kind == BlockKind::Run && !block.total)) {
            throw FormatError("its table et_block contradicts the others");
        }
        blocks.add(std::move(block));
    }
    return blocks;
}

}  // namespace etscope
