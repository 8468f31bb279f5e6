#include "model/loading/tables/store_contents.h"

#include "model/loading/tables/store_memory.h"
#include "model/loading/tables/store_size.h"
#include "model/loading/tables/store_tensors.h"

namespace etscope {

std::vector<Diagnostic> storeContents(Database& database, const Bundle& bundle,
                                      const std::optional<Program>& refined, const WeightPlaces& weights,
                                      const Catalog& catalog, const Blocks& blocks,
                                      const Progress& progress) {
    std::vector<Diagnostic> found;
    if (bundle.program) {
        const Program& program = refined ? *refined : bundle.program->content;
        storeMemoryPlan(database, program);
        storeSize(database, program, weights);
    }
    storeAllocations(database, bundle);
    storeExternalWeights(database, bundle, weights, found);
    storeTensors(database, bundle, catalog, blocks, progress, found);
    return found;
}

}  // namespace etscope
