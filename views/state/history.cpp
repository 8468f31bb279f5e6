#include "views/state/history.h"

#include <utility>

namespace etscope {

void History::leave(const Place& place) {
    constexpr std::size_t kMostPlaces = 500;
    if (behind_.size() == kMostPlaces) {
        behind_.erase(behind_.begin());
    }
    behind_.push_back(place);
    ahead_.clear();
}

Place History::move(std::vector<Place>& from, std::vector<Place>& to, const Place& current) {
    to.push_back(current);
    Place place = std::move(from.back());
    from.pop_back();
    return place;
}

}  // namespace etscope
