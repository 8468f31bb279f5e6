// Which methods can a pattern of events have come from? Dumps do not say.
#pragma once

#include <map>
#include <vector>

#include "model/base/progress.h"
#include "model/loading/matching/candidate_index.h"
#include "model/loading/matching/exported_method.h"
#include "model/loading/trace/trace.h"

namespace etscope {

struct MethodFit {
    /// Every method that the pattern may be assigned to.
    std::vector<CandidateId> fitting;
    /// Those that fit best. More than one makes the pattern ambiguous.
    std::vector<CandidateId> best;
};

/// What the backend makes of one delegate call's events.
struct CallReading {
    /// Empty when neither the export nor the events tell.
    std::string backend;
    Alignment alignment;
};

class Matcher {
public:
    /// Stands for no method: calls are then read from the dump alone.
    static constexpr CandidateId kNone{0};

    /// Matches each distinct pattern once.
    Matcher(const Trace& trace, std::vector<ExportedMethod> methods, const BackendSet& backends,
            const Progress& progress);

    /// kNone first.
    const IdVector<CandidateId, ExportedMethod>& methods() const { return methods_; }
    const MethodFit& fitOf(PatternId pattern) const { return fits_[pattern]; }
    /// True when there are runs with something to compare, and no method fits any of them.
    bool nothingFits() const;

    /// Computed once for each method and sequence of events.
    const CallReading& read(CandidateId method, const TracePattern& pattern, const Call& call);

private:
    MethodFit match(const TracePattern& run);
    std::optional<std::int64_t> misfit(CandidateId method, const TracePattern& run);
    CallReading align(const ExportedMethod& method, const TracePattern& pattern, const Call& call) const;

    const Trace& trace_;
    const BackendSet& backends_;
    IdVector<CandidateId, ExportedMethod> methods_;
    CandidateIndex index_;
    IdVector<PatternId, MethodFit> fits_;
    std::map<std::pair<CandidateId, std::vector<EventKeyId>>, CallReading> readings_;
};

}  // namespace etscope
