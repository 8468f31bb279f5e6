#include "model/loading/tables/store_memory.h"

#include "model/records/lifetimes.h"
#include "model/store/inserter.h"

namespace etscope {

void storeMemoryPlan(Database& database, const Program& program) {
    Inserter arenas(database, "et_arena");
    Inserter lifetimes(database, "et_lifetime");
    std::size_t idOfArenaZero = 0;
    for (const ProgramMethod& method : program.methods) {
        for (std::size_t arena = 1; arena < method.arenaBytes.size(); ++arena) {
            arenas.add(idOfArenaZero + arena, method.name, arena, method.arenaBytes[arena]);
        }
        for (const Lifetime& tensor : findLifetimes(method)) {
            lifetimes.add(idOfArenaZero + tensor.arena, tensor.offset, tensor.bytes, tensor.first,
                          tensor.last, tensor.role, tensor.instruction, tensor.op, tensor.name, tensor.dtype,
                          tensor.shape);
        }
        idOfArenaZero += method.arenaBytes.size();
    }
}

void storeAllocations(Database& database, const Bundle& bundle) {
    Inserter rows(database, "et_allocation");
    std::size_t firstBlock = 0;
    for (const Input<Dump>& dump : bundle.dumps) {
        for (const LoggedAllocation& allocation : dump.content.logged.allocations) {
            rows.add(firstBlock + allocation.block, allocation.allocator, allocation.bytes);
        }
        firstBlock += dump.content.blocks.size();
    }
}

}  // namespace etscope
