#pragma once

#include <string>
#include <vector>

#include "model/queries/filter.h"
#include "model/queries/subject.h"

namespace etscope {

/// Where the user is looking.
struct Place {
    /// A page's id.
    std::string page;
    Filter filter;
    Subject selection;

    bool operator==(const Place&) const = default;
};

/// Back and Forward, as in a browser.
class History {
public:
    /// Notes the place that is being left, and forgets the way forward.
    void leave(const Place& place);
    /// The place to show instead of `current`. There must be one.
    Place back(const Place& current) { return move(behind_, ahead_, current); }
    Place forward(const Place& current) { return move(ahead_, behind_, current); }

    bool canGoBack() const { return !behind_.empty(); }
    bool canGoForward() const { return !ahead_.empty(); }

private:
    static Place move(std::vector<Place>& from, std::vector<Place>& to, const Place& current);

    std::vector<Place> behind_;
    std::vector<Place> ahead_;
};

}  // namespace etscope
