// Without a program or a record, each sequence of events is taken for a method of its own. Estimated
// operators are the exception: Core ML logs them in any order, and leaves out those that round to no tick.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/loading/matching/matcher.h"

namespace etscope {

class UnnamedMethods {
public:
    UnnamedMethods(const Trace& trace, Matcher& matcher) : trace_(trace), matcher_(matcher) {}

    /// From 1. Ask once for each pattern.
    int numberOf(const TracePattern& run);

private:
    /// Each estimated operator's share of its call, where the backend gives it.
    using Estimates = std::map<EventKeyId, std::optional<double>>;
    struct Method {
        int number = 0;
        Estimates estimates;
    };

    static bool mayBeOfOneMethod(const Estimates& known, const Estimates& seen);

    const Trace& trace_;
    Matcher& matcher_;
    /// Those with estimated operators, by their other events.
    std::map<std::vector<EventKeyId>, std::vector<Method>> estimated_;
    int count_ = 0;
};

}  // namespace etscope
