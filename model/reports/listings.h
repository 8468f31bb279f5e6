// The long reports as listings. Each has the rows that runReport() gives for the same filter, and asking
// again with other words or another `top` only searches.
#pragma once

#include <tuple>

#include "model/queries/last_result.h"
#include "model/reports/report.h"
#include "model/reports/table/listing.h"

namespace etscope {

/// The columns on work need the whole graph to be read.
enum class OperatorFigures { Times, TimesAndWork };

Listing operatorListing(const Profile& profile, const Filter& filter, const Progress& progress,
                        OperatorFigures figures = OperatorFigures::TimesAndWork);
/// For each operator, whether that lists it.
IdVector<OperatorId, char> listedOperators(const Profile& profile, const Filter& filter,
                                           const Progress& progress,
                                           OperatorFigures figures = OperatorFigures::Times);
/// Its items are the nodes of each method's moduleTree(), in their order.
Listing moduleListing(const Profile& profile, const Filter& filter, const Progress& progress);
Listing fallbackListing(const Profile& profile, const Filter& filter, const Progress& progress);

/// For each item, whether it holds all words of `text`. The answer lasts until the source's next search.
const std::vector<char>& itemsWithWords(const RowSource& source, const std::string& text);
/// As that of report.h for a table.
void narrow(Listing& listing, const Filter& filter);

/// Without what narrow() applies.
inline Filter withEveryRow(Filter filter) {
    filter.text.clear();
    filter.top.reset();
    return filter;
}

/// Narrows what `list(withEveryRow(filter))` gives, which is kept for the next call from the same place.
/// `choice` is whatever else it depends on.
template <typename List, typename Choice = bool>
Listing keptListing(const Profile& profile, const Filter& filter, const List& list, Choice choice = {}) {
    const Filter whole = withEveryRow(filter);
    Listing listing =
        *lastResult(profile, std::tuple(whole, profile.timeScale(), choice), [&] { return list(whole); });
    narrow(listing, filter);
    return listing;
}

}  // namespace etscope
