// What each box costs and where it runs. A box counts all that it stands for, so one in a repeat that is
// drawn once has the sum over the layers.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "model/display/graph/boxes/box_tree.h"

namespace etscope {

struct CostOfNodes {
    std::int64_t nodes = 0;
    double ticks = 0;
    /// The first of them.
    VertexId example;
};

struct BoxCost {
    std::int64_t nodes = 0;
    std::optional<FractionalTicks> time;
    /// Some of its time lies in a row that is charged to a box around it.
    bool timeIsPartial = false;
    bool timeIsInferred = false;
    bool timeIsEstimated = false;
    bool placeIsInferred = false;
    std::optional<Tally> macs;
    std::optional<Tally> weightBytes;
    std::map<std::pair<NodePlace, std::string_view>, CostOfNodes> byPlace;
    /// By operator, or for the parts of a decomposed one within the box by that one's title.
    std::map<std::string_view, CostOfNodes> onCpu;
    std::set<InstructionId> calls;

    std::optional<double> in(CostMeasure measure) const;
};

IdVector<BoxId, BoxCost> costsOfBoxes(const Catalog& catalog, const MethodFlow& method,
                                      const DrawnFlow& drawn, const BoxTree& tree);

/// The box that a row is charged to.
BoxId boxOfCharge(const BoxTree& tree, const Charge& charge);

}  // namespace etscope
