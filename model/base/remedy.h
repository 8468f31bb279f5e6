// What the user can do about an error or a warning. Only a front end knows which flag or button does it.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "model/base/block_set.h"
#include "model/base/enum_names.h"
#include "model/base/error.h"

namespace etscope {

/// What there is to do within etscope.
enum class Action {
    None,
    StateTick,
    /// `subject` is the side of a comparison, if there are two.
    GiveClockRate,
    AddDebugBuffer,
    ReopenWithDebugBuffer,
    ChooseDebugBuffer,
    AssignAmbiguousRuns,
    /// Gives `runs` the label `subject`.
    SeparateRuns,
    LeaveOutRuns,
    SkipWarmUp,
    NameRunsOfBothSides,
    PairMethods,
};
constexpr auto namesOf(Action /*unused*/) {
    return std::to_array<std::string_view>({"none", "state-tick", "give-clock-rate", "add-debug-buffer",
                                            "reopen-with-debug-buffer", "choose-debug-buffer",
                                            "assign-ambiguous-runs", "separate-runs", "leave-out-runs",
                                            "skip-warm-up", "name-runs-of-both-sides", "pair-methods"});
}

struct Remedy {
    /// In words that hold in any front end. Empty when there is nothing to do.
    std::string advice;
    Action action = Action::None;
    std::string subject;
    BlockSet runs;
    /// For SkipWarmUp: how many runs of each method.
    std::int64_t skip = 0;

    bool operator==(const Remedy&) const = default;
};

/// A front end's words for a remedy: its own for an action that it has a control for, or else the advice.
using Wording = std::string (*)(const Remedy&);
std::string plainAdvice(const Remedy& remedy);

/// A remedy is the next sentence after a cause that ends in a full stop, and otherwise follows a semicolon.
std::string messageOf(std::string_view cause, const Remedy& remedy, Wording wording);

/// An Error whose remedy is an action. what() gives the plain advice.
class ActionNeeded : public Error {
public:
    ActionNeeded(std::string cause, Remedy remedy);

    const std::string& cause() const { return cause_; }
    const Remedy& remedy() const { return remedy_; }

private:
    std::string cause_;
    Remedy remedy_;
};

std::string messageOf(const std::exception& error, Wording wording);

}  // namespace etscope
