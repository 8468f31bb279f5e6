#include "model/loading/tables/store_memory.h"

#include "model/records/lifetimes.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

namespace etscope {

void storeMemoryPlan(Database& database, const Program& program) {
    Inserter<ArenaRow> arenas(database);
    Inserter<LifetimeRow> lifetimes(database);
    std::size_t idOfArenaZero = 0;
    for (const ProgramMethod& method : program.methods) {
        for (std::size_t arena = 1; arena < method.arenaBytes.size(); ++arena) {
            const auto device = method.arenaDevices.find(static_cast<int>(arena));
            arenas.add({ArenaId(idOfArenaZero + arena), method.name, static_cast<int>(arena),
                        method.arenaBytes[arena],
                        device != method.arenaDevices.end() ? device->second : "cpu"});
        }
        for (const Lifetime& tensor : findLifetimes(method)) {
            lifetimes.add({ArenaId(idOfArenaZero + tensor.arena), tensor});
        }
        idOfArenaZero += method.arenaBytes.size();
    }
}

void storeAllocations(Database& database, const Bundle& bundle) {
    Inserter<AllocationRow> rows(database);
    std::size_t firstBlock = 0;
    for (const Input<Dump>& dump : bundle.dumps) {
        for (const LoggedAllocation& allocation : dump.content.logged.allocations) {
            rows.add({BlockId(firstBlock + allocation.block), allocation.allocator, allocation.bytes});
        }
        firstBlock += dump.content.blocks.size();
    }
}

}  // namespace etscope
