// The store holds an open bundle. One SQLite database in memory has all of it from the moment that loading
// ends, and a saved session is a copy of that database. Each table is declared once, as a list of columns:
// in catalog.h, in tables/, or beside the record that it holds. What every report needs is also kept in
// memory, as an index that never changes: the Catalog. Only an assignment or a new time scale writes to a
// loaded store, and neither is possible through a const Profile.
#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <typeindex>
#include <vector>

#include "model/base/block_set.h"
#include "model/base/remedy.h"
#include "model/base/time_scale.h"
#include "model/records/read_again.h"
#include "model/store/block.h"
#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

template <typename Content>
struct Input;

/// The user's word on which method some blocks belong to, or on a group within a method.
struct Assignment {
    std::string method;
    /// May be empty.
    std::string group;
    BlockSet blocks;

    /// Reads `METHOD[:GROUP]=BLOCKS`. Throws Error.
    static Assignment parse(std::string_view text);
    /// For a label `METHOD[:GROUP]`.
    static Assignment of(std::string_view label, BlockSet blocks);
};

/// One thread at a time may use it, even through const members.
class Profile {
public:
    /// `catalog` is that of `database`. Throws Error when the tables contradict it, as a damaged session's
    /// may.
    Profile(Database database, Catalog catalog);

    const Database& database() const { return database_; }
    /// For adding tables beside the store's own, which must stay as the catalog has them.
    Database& writableDatabase() { return database_; }
    const Catalog& catalog() const { return *catalog_; }
    std::shared_ptr<const Catalog> sharedCatalog() const { return catalog_; }
    const Blocks& blocks() const { return *blocks_; }
    /// A snapshot: later assignments do not change it.
    std::shared_ptr<const Blocks> sharedBlocks() const { return blocks_; }
    /// groupByLabel() of the blocks.
    const std::vector<RunGroup>& runGroups() const { return runGroups_; }

    const SiteSequence& sitesOf(const Block& block) const;
    /// One value per event of the block's site sequence; a counter's is its value. `into` is reused to spare
    /// memory.
    void readDurations(const Block& block, std::vector<Ticks>& into) const;
    /// The same for many blocks in ascending order, in one query. `visit` gets each one's position.
    void readDurations(std::span<const BlockId> blocks,
                       const std::function<void(std::size_t, std::span<const Ticks>)>& visit) const;
    /// Each event's start, counted from the block's. Only a measured or invented one is on the host's clock.
    void readOffsets(const Block& block, std::vector<Ticks>& into) const;
    /// The device clock's reading at the block's start.
    Ticks originOf(const Block& block) const;

    const TimeScale& timeScale() const { return timeScale_; }
    /// Throws Error, and changes nothing, when the scale is not valid.
    void setTimeScale(const TimeScale& scale);

    /// How reports and exports word remedies.
    Wording wording() const { return wording_; }
    void setWording(Wording wording) { wording_ = wording; }

    /// The known methods that a run may be assigned to. With none, any name is accepted.
    std::vector<MethodId> candidatesFor(const Block& block) const;
    /// Throws Error, and changes nothing, when a block does not exist or the method does not fit it.
    void assign(const Assignment& assignment) { assignAll({&assignment, 1}); }
    /// All of them, or none. Each is checked against the blocks as they were before.
    void assignAll(std::span<const Assignment> assignments);
    void clearAssignments();

    /// The bytes of logged tensors, which the database lacks, and so a session too. May be null.
    const std::shared_ptr<const Input<Bytes>>& debugBuffer() const { return debugBuffer_; }
    void setDebugBuffer(std::shared_ptr<const Input<Bytes>> bytes) { debugBuffer_ = std::move(bytes); }

    /// The same for weights: by `et_weight.file_number`, the files in which some are left to compare.
    const std::map<int, ReadAgain>& weightFiles() const { return weightFiles_; }
    void setWeightFiles(std::map<int, ReadAgain> files) { weightFiles_ = std::move(files); }

    /// Where queries keep what they have worked out: one `Kept` of each type, which starts empty. It changes
    /// no answer, only how soon it comes. An assignment discards it.
    template <typename Kept>
    Kept& cache() const {
        std::any& slot = caches_[typeid(Kept)];
        return slot.has_value() ? std::any_cast<Kept&>(slot) : slot.emplace<Kept>();
    }

private:
    void reloadBlocks();

    Database database_;
    std::shared_ptr<const Catalog> catalog_;
    std::shared_ptr<const Blocks> blocks_;
    std::vector<RunGroup> runGroups_;
    TimeScale timeScale_;
    std::shared_ptr<const Input<Bytes>> debugBuffer_;
    std::map<int, ReadAgain> weightFiles_;
    Wording wording_ = plainAdvice;
    mutable std::map<std::type_index, std::any> caches_;
};

}  // namespace etscope
