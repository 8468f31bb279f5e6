// An open bundle. The database holds all of it; the catalog and the blocks are read from there once.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/base/block_set.h"
#include "model/base/time_scale.h"
#include "model/store/block.h"
#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

struct Workload;

/// The user's word on which method some blocks belong to, or on a group within a method.
struct Assignment {
    std::string method;
    /// May be empty.
    std::string group;
    BlockSet blocks;

    /// Reads `METHOD[:GROUP]=BLOCKS`. Throws Error.
    static Assignment parse(std::string_view text);
};

/// One thread at a time may use it, even through const members.
class Profile {
public:
    /// Throws Error when the tables contradict each other, as a damaged session's may.
    explicit Profile(Database database);
    /// Spares reading back a catalog that has just been written to `database`.
    Profile(Database database, Catalog catalog);

    const Database& database() const { return database_; }
    const Catalog& catalog() const { return *catalog_; }
    std::shared_ptr<const Catalog> sharedCatalog() const { return catalog_; }
    const Blocks& blocks() const { return *blocks_; }
    /// A snapshot: later assignments do not change it.
    std::shared_ptr<const Blocks> sharedBlocks() const { return blocks_; }
    /// groupByLabel() of the blocks.
    const std::vector<RunGroup>& runGroups() const { return runGroups_; }

    const Plan& planOf(const Block& block) const;
    /// One value per event of the block's plan; a counter's is its value. `into` is reused to spare memory.
    void readDurations(const Block& block, std::vector<Ticks>& into) const;
    /// Each event's start, counted from the block's. Only a measured or invented one is on the host's clock.
    void readOffsets(const Block& block, std::vector<Ticks>& into) const;

    const TimeScale& timeScale() const { return timeScale_; }
    /// Throws Error, and changes nothing, when the scale is not valid.
    void setTimeScale(const TimeScale& scale);

    /// The known methods that a run may be assigned to. With none, any name is accepted.
    std::vector<MethodId> candidatesFor(const Block& block) const;
    /// Throws Error, and changes nothing, when a block does not exist or the method does not fit it.
    void assign(const Assignment& assignment);
    void clearAssignments();

    /// The bytes of logged tensors: the one thing that the database lacks, and so a session too. May be null.
    const std::shared_ptr<const Bytes>& debugBuffer() const { return debugBuffer_; }
    void setDebugBuffer(std::shared_ptr<const Bytes> bytes) { debugBuffer_ = std::move(bytes); }

    /// The workload last measured for each label. For measure() alone.
    std::map<std::string, std::shared_ptr<const Workload>>& workloadCache() const { return workloads_; }

private:
    /// Takes `database` by reference, so that a caller can read the catalog from it first.
    Profile(Catalog catalog, Database& database);

    void reloadBlocks();

    Database database_;
    std::shared_ptr<const Catalog> catalog_;
    std::shared_ptr<const Blocks> blocks_;
    std::vector<RunGroup> runGroups_;
    TimeScale timeScale_;
    std::shared_ptr<const Bytes> debugBuffer_;
    mutable Statement durations_;
    mutable Statement offsets_;
    mutable std::map<std::string, std::shared_ptr<const Workload>> workloads_;
};

}  // namespace etscope
