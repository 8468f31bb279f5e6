// Events nest, so summing them counts time twice. This splits a run into parts that do not overlap.
#pragma once

#include <span>
#include <vector>

#include "model/base/ticks.h"
#include "model/store/catalog.h"

namespace etscope {

class RunSplitter {
public:
    RunSplitter(const Catalog& catalog, const SiteSequence& sequence);

    /// One per charged event, so an operator in a loop occurs several times.
    const std::vector<OperatorId>& operators() const { return operators_; }

    /// Gives the time of each of operators(); they are never negative and sum to the run. Returns how many
    /// calls, or whole runs, were charged whole because the times inside exceeded them.
    int split(std::span<const Ticks> durations, std::vector<Ticks>& parts) const;

private:
    /// A part that gives up the time of the parts in [firstChild, part).
    struct Parent {
        std::size_t firstChild = 0;
        std::size_t part = 0;
    };

    std::vector<OperatorId> operators_;
    /// Each part's event in the site sequence.
    std::vector<std::size_t> positions_;
    /// Delegate calls, then the run.
    std::vector<Parent> parents_;
};

}  // namespace etscope
