#include "model/contents/store_contents.h"

#include "model/contents/inserter.h"
#include "model/contents/memory/store_memory.h"
#include "model/contents/size/store_size.h"
#include "model/contents/tensors/store_tensors.h"

namespace etscope {

void storeContents(Database& database, const Bundle& bundle, const Progress& progress) {
    std::vector<Diagnostic> found;
    if (bundle.program) {
        storeMemoryPlan(database, bundle.program->content);
        storeSize(database, bundle.program->content);
    }
    storeAllocations(database, bundle);
    storeExternalWeights(database, bundle, found);
    storeTensors(database, bundle, progress, found);
    for (const Diagnostic& diagnostic : found) {
        Inserter(database, "et_diagnostic").add(diagnostic.severity, diagnostic.code, diagnostic.message);
    }
}

}  // namespace etscope
