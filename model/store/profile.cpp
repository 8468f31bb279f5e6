#include "model/store/profile.h"

#include "model/base/error.h"
#include "model/store/block_tables.h"
#include "model/store/catalog_tables.h"
#include "model/store/column_blob.h"

namespace etscope {
namespace {

constexpr const char* kTimesAreMissing = "a block's times are missing";

void readEventColumn(Statement& query, BlockId block, std::size_t count, std::vector<Ticks>& into) {
    if (!query.bind(block).next()) {
        throw FormatError(kTimesAreMissing);
    }
    unpackColumn(query.get<Bytes>(0), count, into);
    // Ends the read, which would otherwise block changes to the schema.
    query.bind();
}

}  // namespace

Profile::Profile(Database database, Catalog catalog, Labels labels)
    : database_(std::move(database)),
      labels_(labels),
      catalog_(std::make_shared<const Catalog>(std::move(catalog))),
      durations_(database_.prepare("SELECT durations FROM et_block_events WHERE block = ?")),
      offsets_(database_.prepare("SELECT offsets FROM et_block_events WHERE block = ?")) {
    reloadBlocks();
    if (Statement row = database_.query("SELECT tick, clock_hz, unit FROM et_time_scale"); row.next()) {
        row.read(timeScale_.tick, timeScale_.clockHz, timeScale_.unit);
        timeScale_.validate();
    }
}

const Database& Profile::database() const {
    if (labels_ == Labels::Unwritten) {
        writeLabels(database_, *catalog_);
        labels_ = Labels::Written;
    }
    return database_;
}

const SiteSequence& Profile::sitesOf(const Block& block) const {
    return catalog_->sequences.at({block.pattern, block.method});
}

void Profile::readDurations(const Block& block, std::vector<Ticks>& into) const {
    readEventColumn(durations_, block.id, sitesOf(block).size(), into);
}

void Profile::readDurations(std::span<const BlockId> blocks,
                            const std::function<void(std::size_t, std::span<const Ticks>)>& visit) const {
    // Stepping over a few rows costs less than searching for one.
    constexpr std::size_t kMostSteps = 4;
    Statement row =
        database_.prepare("SELECT block, durations FROM et_block_events WHERE block >= ? ORDER BY block");
    std::vector<Ticks> durations;
    for (std::size_t position = 0; position < blocks.size(); ++position) {
        const BlockId block = blocks[position];
        if (position == 0 || block.index() - blocks[position - 1].index() > kMostSteps) {
            row.bind(block);
        }
        while (row.next() && row.get<BlockId>(0) < block) {
        }
        if (row.get<std::optional<BlockId>>(0) != block) {
            throw FormatError(kTimesAreMissing);
        }
        unpackColumn(row.get<Bytes>(1), sitesOf((*blocks_)[block]).size(), durations);
        visit(position, durations);
    }
}

void Profile::readOffsets(const Block& block, std::vector<Ticks>& into) const {
    readEventColumn(offsets_, block.id, sitesOf(block).size(), into);
}

void Profile::setTimeScale(const TimeScale& scale) {
    scale.validate();
    database_.execute("DELETE FROM et_time_scale");
    database_.prepare("INSERT INTO et_time_scale VALUES(?, ?, ?)").run(scale.tick, scale.clockHz, scale.unit);
    timeScale_ = scale;
}

void Profile::reloadBlocks() {
    blocks_ = std::make_shared<const Blocks>(readBlocks(database_, *catalog_));
    runGroups_ = groupByLabel(*catalog_, *blocks_);
    caches_.clear();
}

}  // namespace etscope
