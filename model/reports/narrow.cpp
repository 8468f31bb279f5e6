#include <algorithm>

#include "model/base/parallel.h"
#include "model/reports/listings.h"
#include "model/reports/table/word_search.h"

namespace etscope {
namespace {

template <typename Rows>
void narrowRows(Rows& rows, const Filter& filter, const auto& hasWords) {
    if (!filter.text.empty()) {
        Rows kept;
        // Going backwards, a row is an ancestor of the row last kept when it is shallower.
        int keptDepth = 0;
        for (std::size_t row = rows.size(); row-- > 0;) {
            if (rows[row].depth < keptDepth || hasWords(rows[row])) {
                keptDepth = rows[row].depth;
                kept.push_back(std::move(rows[row]));
            }
        }
        std::ranges::reverse(kept);
        rows = std::move(kept);
    }
    if (filter.top && *filter.top < rows.size()) {
        rows.resize(*filter.top);
    }
}

}  // namespace

const std::vector<char>& itemsWithWords(const RowSource& source, const std::string& text) {
    constexpr std::size_t kStepsPerRow = 50;
    if (source.lastSearch.first != text || source.lastSearch.second.size() != source.size()) {
        std::vector<char> found(source.size());
        forEachPart(found.size(), kStepsPerRow, [&](std::size_t begin, std::size_t end) {
            WordSearch search(source.head(), text);
            for (std::size_t item = begin; item < end; ++item) {
                source.texts(item, search.row);
                found[item] = static_cast<char>(search.rowHasAll());
            }
        });
        source.lastSearch = {text, std::move(found)};
    }
    return source.lastSearch.second;
}

IdVector<OperatorId, char> listedOperators(const Profile& profile, const Filter& filter,
                                           const Progress& progress, OperatorFigures figures) {
    const Listing listing = operatorListing(profile, filter, progress, figures);
    IdVector<OperatorId, char> listed(profile.catalog().operators.size());
    for (std::size_t row = 0; row < listing.rows.size(); ++row) {
        listed[listing.op(row).value_or(OperatorId())] = 1;
    }
    return listed;
}

void narrow(Table& table, const Filter& filter) {
    WordSearch search(table, filter.text);
    narrowRows(table.rows, filter, [&](const Row& row) {
        search.row.setCells(row.cells);
        return search.rowHasAll();
    });
}

void narrow(Listing& listing, const Filter& filter) {
    narrowRows(listing.rows, filter, [&](const ListedRow& row) {
        return itemsWithWords(*listing.source, filter.text)[row.item] != 0;
    });
}

}  // namespace etscope
