#include "model/reports/sql/raw_events.h"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <sqlite3.h>

#include "model/reports/table/table.h"

namespace etscope {
namespace {

constexpr const char* kEventColumns =
    "CREATE TABLE x(block INTEGER, method TEXT, position INTEGER, event TEXT, instruction INTEGER, role TEXT,"
    " op TEXT, backend TEXT, module TEXT, start_{0} REAL, duration_{0} REAL, ticks INTEGER, site_id INTEGER)";

/// In the order of kEventColumns.
enum class EventColumn {
    Block,
    Method,
    Position,
    Event,
    Instruction,
    Role,
    Op,
    Backend,
    Module,
    Start,
    Duration,
    Ticks,
    Site,
};

struct EventTable : sqlite3_vtab {
    const RawEvents::Source* source = nullptr;
};

class EventCursor : public sqlite3_vtab_cursor {
public:
    explicit EventCursor(const RawEvents::Source& source)
        : sqlite3_vtab_cursor{}, profile_(source.profile), all_(source.blocks) {}

    void start(std::optional<std::int64_t> onlyBlock) {
        left_ = all_;
        if (onlyBlock) {
            const auto [first, end] = std::equal_range(all_.begin(), all_.end(), BlockId(*onlyBlock));
            left_ = {first, end};
        }
        enterBlock();
    }

    void advance() {
        if (++position_ == durations_.size()) {
            left_ = left_.subspan(1);
            enterBlock();
        }
    }

    bool atEnd() const { return left_.empty(); }
    std::int64_t rowId() const {
        return (std::int64_t{left_.front().value()} << 32) + static_cast<std::int64_t>(position_);
    }

    Cell cell(EventColumn column) const {
        const Catalog& catalog = profile_.catalog();
        const Block& block = profile_.blocks()[left_.front()];
        const SiteId id = (*sequence_)[position_];
        const SiteInfo& site = catalog.sites[id];
        const OperatorInfo* op =
            site.op && site.role != SiteRole::Run ? &catalog.operators[*site.op] : nullptr;
        const auto time = [&](bool known, Ticks ticks) {
            return known ? Cell(profile_.timeScale().inDisplayUnit(fractional(ticks))) : Cell();
        };
        switch (column) {
            case EventColumn::Block:
                return toCell(block.id);
            case EventColumn::Method:
                return block.label;
            case EventColumn::Position:
                return toCell(position_);
            case EventColumn::Event:
                return site.event;
            case EventColumn::Instruction:
                return toCell(site.instruction);
            case EventColumn::Role:
                return toCell(site.role);
            case EventColumn::Op:
                return op != nullptr ? Cell(op->op) : Cell();
            case EventColumn::Backend:
                return site.backend;
            case EventColumn::Module:
                return op != nullptr ? Cell(catalog.modules[op->module].path) : Cell();
            case EventColumn::Start:
                return time(site.placement == Placement::Measured && site.role != SiteRole::Counter,
                            block.start + offsets_[position_]);
            case EventColumn::Duration:
                return time(site.role != SiteRole::Counter, durations_[position_]);
            case EventColumn::Ticks:
                return durations_[position_].count;
            case EventColumn::Site:
                return toCell(id);
        }
        return {};
    }

private:
    /// Moves to the first event of the first block left that has any.
    void enterBlock() {
        position_ = 0;
        for (; !left_.empty(); left_ = left_.subspan(1)) {
            const Block& block = profile_.blocks()[left_.front()];
            sequence_ = &profile_.sitesOf(block);
            if (!sequence_->empty()) {
                profile_.readDurations(block, durations_);
                profile_.readOffsets(block, offsets_);
                return;
            }
        }
    }

    const Profile& profile_;
    std::span<const BlockId> all_;
    std::span<const BlockId> left_;
    const SiteSequence* sequence_ = nullptr;
    std::size_t position_ = 0;
    std::vector<Ticks> durations_;
    std::vector<Ticks> offsets_;
};

/// No exception may pass through SQLite.
template <typename Work>
int statusOf(Work work) try {
    work();
    return SQLITE_OK;
} catch (const std::bad_alloc&) {
    return SQLITE_NOMEM;
} catch (const std::exception&) {
    return SQLITE_ERROR;
}

EventCursor& cursorOf(sqlite3_vtab_cursor* cursor) {
    return *static_cast<EventCursor*>(cursor);
}

int connectEvents(sqlite3* connection, void* source, int /*count*/, const char* const* /*arguments*/,
                  sqlite3_vtab** made, char** /*error*/) {
    return statusOf([&] {
        auto table = std::make_unique<EventTable>();
        table->source = static_cast<const RawEvents::Source*>(source);
        const std::string columns =
            fmt::format(kEventColumns, nameOf(table->source->profile.timeScale().displayUnit()));
        if (sqlite3_declare_vtab(connection, columns.c_str()) != SQLITE_OK) {
            throw std::runtime_error(sqlite3_errmsg(connection));
        }
        *made = table.release();
    });
}

/// Offers to look one block up, so that a join on `block` does not read every event for each row.
int planEventScan(sqlite3_vtab* table, sqlite3_index_info* plan) {
    constexpr double kEventsPerBlock = 500;
    const std::size_t blocks = static_cast<EventTable*>(table)->source->blocks.size();
    plan->estimatedCost = kEventsPerBlock * static_cast<double>(blocks + 1);
    for (int i = 0; i < plan->nConstraint; ++i) {
        const auto& constraint = plan->aConstraint[i];
        if (constraint.usable != 0 && constraint.iColumn == static_cast<int>(EventColumn::Block) &&
            constraint.op == SQLITE_INDEX_CONSTRAINT_EQ) {
            plan->aConstraintUsage[i].argvIndex = 1;
            plan->estimatedCost = kEventsPerBlock;
            break;
        }
    }
    plan->estimatedRows = static_cast<sqlite3_int64>(plan->estimatedCost);
    return SQLITE_OK;
}

int startEventScan(sqlite3_vtab_cursor* cursor, int /*plan*/, const char* /*planText*/, int count,
                   sqlite3_value** values) {
    // SQLite checks the constraint again, so any other kind of value may scan everything.
    const bool lookUp = count == 1 && sqlite3_value_type(values[0]) == SQLITE_INTEGER;
    return statusOf([&] {
        cursorOf(cursor).start(lookUp ? std::optional<std::int64_t>(sqlite3_value_int64(values[0]))
                                      : std::nullopt);
    });
}

int giveEventCell(sqlite3_vtab_cursor* cursor, sqlite3_context* result, int column) {
    return statusOf([&] {
        const Cell cell = cursorOf(cursor).cell(static_cast<EventColumn>(column));
        if (const auto* text = std::get_if<std::string>(&cell)) {
            sqlite3_result_text64(result, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
        } else if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
            sqlite3_result_int64(result, *integer);
        } else if (const auto* real = std::get_if<double>(&cell)) {
            sqlite3_result_double(result, *real);
        }
    });
}

// With no xCreate it exists under the module's name alone, and with no xUpdate it cannot be written.
constexpr sqlite3_module kEventModule{
    .xConnect = connectEvents,
    .xBestIndex = planEventScan,
    .xDisconnect =
        [](sqlite3_vtab* table) { return statusOf([&] { delete static_cast<EventTable*>(table); }); },
    .xOpen =
        [](sqlite3_vtab* table, sqlite3_vtab_cursor** made) {
            return statusOf([&] { *made = new EventCursor(*static_cast<EventTable*>(table)->source); });
        },
    .xClose = [](sqlite3_vtab_cursor* cursor) { return statusOf([&] { delete &cursorOf(cursor); }); },
    .xFilter = startEventScan,
    .xNext = [](sqlite3_vtab_cursor* cursor) { return statusOf([&] { cursorOf(cursor).advance(); }); },
    .xEof = [](sqlite3_vtab_cursor* cursor) { return static_cast<int>(cursorOf(cursor).atEnd()); },
    .xColumn = giveEventCell,
    .xRowid = [](sqlite3_vtab_cursor* cursor,
                 sqlite3_int64* id) { return statusOf([&] { *id = cursorOf(cursor).rowId(); }); },
};

}  // namespace

RawEvents::RawEvents(Source source) : source_(std::move(source)) {
    if (sqlite3_create_module(source_.profile.database().handle(), kRawEventsTable, &kEventModule,
                              &source_) != SQLITE_OK) {
        throw std::bad_alloc();
    }
}

RawEvents::~RawEvents() {
    sqlite3_create_module(source_.profile.database().handle(), kRawEventsTable, nullptr, nullptr);
}

}  // namespace etscope
