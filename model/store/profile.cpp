#include "model/store/profile.h"

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/store/block_tables.h"
#include "model/store/column_blob.h"

namespace etscope {
namespace {

constexpr const char* kTimesAreMissing = "a block's times are missing";

/// Preparing a query takes longer than reading a short block.
using EventQueries = std::map<std::string_view, std::shared_ptr<Statement>>;

/// Calls `use` with one column of a block's row in et_block_events.
void readEventColumn(const Profile& profile, std::string_view column, BlockId block, const auto& use) {
    std::shared_ptr<Statement>& query = profile.cache<EventQueries>()[column];
    if (!query) {
        query = std::make_shared<Statement>(
            profile.database().query(fmt::format("SELECT {} FROM et_block_events WHERE block = ?", column)));
    }
    if (!query->bind(block).next()) {
        throw FormatError(kTimesAreMissing);
    }
    use(*query);
    // Ends the read, which would otherwise block changes to the schema.
    query->bind();
}

}  // namespace

Profile::Profile(Database database, Catalog catalog)
    : database_(std::move(database)), catalog_(std::make_shared<const Catalog>(std::move(catalog))) {
    reloadBlocks();
    for (const TimeScaleRow& row : selectRows<TimeScaleRow>(database_, "LIMIT 1")) {
        row.scale.validate();
        timeScale_ = row.scale;
    }
}

const SiteSequence& Profile::sitesOf(const Block& block) const {
    return catalog_->sequences.at({block.pattern, block.method});
}

void Profile::readDurations(const Block& block, std::vector<Ticks>& into) const {
    readEventColumn(*this, "durations", block.id, [&](const Statement& row) {
        unpackColumn(row.get<Bytes>(0), sitesOf(block).size(), into);
    });
}

void Profile::readDurations(std::span<const BlockId> blocks,
                            const std::function<void(std::size_t, std::span<const Ticks>)>& visit) const {
    // Stepping over a few rows costs less than searching for one.
    constexpr std::size_t kMostSteps = 4;
    Statement row =
        database_.query("SELECT block, durations FROM et_block_events WHERE block >= ? ORDER BY block");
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
    readEventColumn(*this, "offsets", block.id, [&](const Statement& row) {
        unpackColumn(row.get<Bytes>(0), sitesOf(block).size(), into);
    });
}

Ticks Profile::originOf(const Block& block) const {
    Ticks origin;
    readEventColumn(*this, "origin", block.id, [&](const Statement& row) { row.read(origin); });
    return origin;
}

void Profile::setTimeScale(const TimeScale& scale) {
    scale.validate();
    database_.execute("DELETE FROM et_time_scale");
    Inserter<TimeScaleRow>(database_).add({scale});
    timeScale_ = scale;
}

void Profile::reloadBlocks() {
    blocks_ = std::make_shared<const Blocks>(readBlocks(database_, *catalog_));
    runGroups_ = groupByLabel(*catalog_, *blocks_);
    caches_.clear();
}

}  // namespace etscope
