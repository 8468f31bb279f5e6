#include "model/reports/derived/operators_within.h"

#include <algorithm>

#include "model/reports/table/subjects.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

bool wordsFindScope(const Catalog& catalog, const Subject& scope, const std::string& words) {
    Table named{.columns = {{"module"}, {"class"}}};
    for (const ModuleInfo& module : catalog.modules) {
        if (module.parent && namesModule(scope, module)) {
            named.rows.push_back({cells(module.path, module.className)});
        }
    }
    const std::vector<bool> found = rowsWithWords(named, words);
    return std::find(found.begin(), found.end(), true) != found.end();
}

}  // namespace

Listing operatorsWithin(const Profile& profile, Filter filter, const Subject& scope,
                        const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    if (!filter.text.empty() && wordsFindScope(catalog, scope, filter.text)) {
        filter.text.clear();
    }
    Listing listing = operatorListing(profile, filter, progress);
    // The root holds every operator.
    if (scope.module != "" || scope.opType) {
        std::erase_if(listing.rows, [&](const ListedRow& row) {
            const std::optional<OperatorId> op = listing.source->subject(row.item).op;
            return !op || !covers(catalog, scope, catalog.operators[*op]);
        });
    }
    return listing;
}

}  // namespace etscope
