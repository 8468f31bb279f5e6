// Is a layer slow, or just large? Its rate is held against those of the method's operators of the same kind.
#pragma once

#include <cstddef>
#include <map>

#include "model/queries/work/roofline.h"

namespace etscope {

struct PeerComparison {
    /// How many others there are with the same name and backend.
    std::size_t peers = 0;
    /// Their median rate.
    double gigaflops = 0;
    /// The operator's own rate, as a fraction of that.
    double fraction = 0;
    /// The same for the bytes that it moves in a second. At 1 or more, memory may be what holds it back.
    double byteFraction = 0;
    /// One with the very same shapes is far faster, which points to a disturbed recording and not to the
    /// layer.
    bool hasFasterTwin = false;

    /// It has at most half of their rate, which more bytes to move do not explain.
    bool isFarBelow() const { return fraction <= 0.5 && byteFraction < 1 && !hasFasterTwin; }
};

/// For each operator that has at least two peers. Those that are too short to rate take no part.
std::map<OperatorId, PeerComparison> compareWithPeers(const Profile& profile, const Roofline& roofline);

}  // namespace etscope
