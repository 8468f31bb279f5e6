#pragma once

#include <map>
#include <vector>

#include "model/loading/labels/catalog_builder.h"
#include "model/loading/labels/operator_labeller.h"
#include "model/loading/matching/matcher.h"

namespace etscope {

/// Gives each event of a pattern its site, reading the pattern as a run of one method.
class SiteLabeller {
public:
    SiteLabeller(const Trace& trace, Matcher& matcher, CatalogBuilder& builder)
        : trace_(trace), matcher_(matcher), builder_(builder) {}

    /// `candidate` describes `method`, or is Matcher::kNone.
    SiteSequence label(const TracePattern& pattern, MethodId method, CandidateId candidate);

private:
    /// Without a program, only the run names the kernels. Null with one, since they are linked already.
    const KernelLinks* linksOf(const TracePattern& pattern, CandidateId candidate);
    /// The sites of a call's events, in the order of Trace::eventsOf.
    std::vector<SiteId> sitesOf(const TracePattern& pattern, const Call& call, MethodId method,
                                CandidateId candidate, const KernelLinks* links);

    const Trace& trace_;
    Matcher& matcher_;
    CatalogBuilder& builder_;
    /// Patterns that differ in a branch or a loop count share most of their calls.
    std::map<std::pair<MethodId, std::vector<EventKeyId>>, std::vector<SiteId>> callSites_;
    std::map<std::pair<CandidateId, KernelNames>, KernelLinks> links_;
};

}  // namespace etscope
