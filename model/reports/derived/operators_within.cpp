#include "model/reports/derived/operators_within.h"

#include <algorithm>

#include "model/queries/module_tree.h"
#include "model/reports/derived/merged_operators.h"
#include "model/reports/operator_source.h"
#include "model/reports/table/subjects.h"

namespace etscope {
namespace {

/// By node of the tree: whether it, or a module around it, holds the filter's words.
std::vector<char> withinFoundModules(const Profile& profile, const ModuleTree& tree, const Filter& filter,
                                     const Progress& progress) {
    std::vector<char> found =
        itemsWithWords(*moduleListing(profile, withEveryRow(filter), progress).source, filter.text);
    found.resize(tree.nodes.size());
    for (std::size_t node = 1; node < found.size(); ++node) {
        found[node] = std::max(found[node], found[tree.nodes[node].parent.value_or(0)]);
    }
    return found;
}

}  // namespace

Listing operatorsWithin(const Profile& profile, const Filter& filter, const Subject& scope,
                        const Progress& progress) {
    Listing listing = operatorListing(profile, withEveryRow(filter), progress);
    const auto& source = dynamic_cast<const OperatorSource&>(*listing.source);
    // The root holds every operator.
    if (scope.module != "" || scope.opType) {
        std::erase_if(listing.rows, [&](const ListedRow& row) {
            return !covers(profile.catalog(), scope, *source.operatorAt(row.item).info);
        });
    }
    if (!filter.text.empty() && !listing.rows.empty()) {
        const auto tree = moduleTree(profile, source.operatorAt(0).workload->method, filter.foldRepeats);
        const std::vector<char> inFoundModule = withinFoundModules(profile, *tree, filter, progress);
        const std::vector<char>& found = itemsWithWords(source, filter.text);
        std::erase_if(listing.rows, [&](const ListedRow& row) {
            return found[row.item] == 0 &&
                   inFoundModule[tree->nodeOf[source.operatorAt(row.item).info->module]] == 0;
        });
    }
    return filter.foldRepeats ? withRepeatsFolded(listing, profile) : listing;
}

}  // namespace etscope
