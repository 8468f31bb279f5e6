#pragma once

#include <map>
#include <vector>

#include "model/loading/matching/exported_method.h"
#include "model/loading/trace/trace.h"

namespace etscope {

/// A position in Matcher::methods().
using CandidateId = Id<struct CandidateTag>;

/// Spares trying each run against each of many methods. A finished run of a program's method that has no
/// jumps calls exactly that method's kernels and delegates, so a hash of those finds it.
class CandidateIndex {
public:
    void add(CandidateId id, const ExportedMethod& method);
    /// In ascending order. The run fits no other method.
    std::vector<CandidateId> candidatesFor(const Trace& trace, const TracePattern& run) const;

private:
    std::vector<CandidateId> all_;
    /// Those with jumps, and those that only a record describes.
    std::vector<CandidateId> unhashed_;
    /// By a hash with the kernels' names, and by one without, for dumps that lack some.
    std::multimap<std::size_t, CandidateId> byNames_;
    std::multimap<std::size_t, CandidateId> byKinds_;
};

}  // namespace etscope
