// Why a method is slow, and what to change: one piece of advice for each cause, however many layers repeat
// it. Users act on it, so a method with nothing to mend gets none, and a change is offered as code only if
// tests/peer/remedies.py has shown that it keeps the results and saves time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/remedy.h"
#include "model/queries/subject.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// What some operators take together, which is the most that mending them can save.
struct Stake {
    FractionalTicks mean;
    FractionalTicks median;
    double shareOfMedianRun = 0;
};

struct Advice {
    /// The kind of problem, for scripts: `nothing-delegated`.
    std::string code;
    /// Tells apart the advice of one method, and is the same in another build that has the same problem.
    std::string cause;
    std::string title;
    /// What was seen, in sentences.
    std::string evidence;
    /// What to change, in sentences.
    std::string change;
    /// Lines that make the change, where any are known. They take `program` from torch.export.export.
    std::string python;
    /// What can be done about it within etscope.
    Remedy remedy;
    /// The rows whose time is at stake. None for advice that is not about time.
    std::vector<OperatorId> operators;
    /// The report that shows those rows, or the run `block`.
    std::string report;
    std::optional<BlockId> block;

    // adviceFor() fills in the rest, from `operators`.

    /// Absent without operators, or without their times.
    std::optional<Stake> stake;
    /// Folded, as in `layers.*.attention`, the costliest first. An adviser may give them itself.
    std::vector<std::string> modules;
    /// That of the costliest operator.
    std::string source;
    Subject subject;

    /// `up to 12.3% of the median run (1.20 ms)`. Empty without a stake.
    std::string stakeText(const TimeScale& scale) const;
    /// The modules and the source line, as a sentence. Empty when neither is known.
    std::string placeText() const;
    /// `change`, and the front end's words for `remedy`.
    std::string changeText(Wording wording) const;
};

/// The code of the advice that casts doubt on all other.
constexpr std::string_view kUntrustedRecording = "untrusted-recording";

/// That advice first, then by the median at stake, then what is not about time. No operator is in two.
std::vector<Advice> adviceFor(const Profile& profile, const Workload& workload, const Progress& progress);

}  // namespace etscope
