#include "app/cli/flag_wording.h"

#include <fmt/format.h>

namespace etscope {

std::string flagWording(const Remedy& remedy) {
    switch (remedy.action) {
        case Action::StateTick:
            return "If they are cycles, pass --tick cycles, and add --clock-hz to convert them to time.";
        case Action::GiveClockRate:
            return remedy.subject.empty()
                       ? "give it with --clock-hz"
                       : fmt::format("give its clock rate with --{}-clock-hz", remedy.subject);
        case Action::AddDebugBuffer:
            return "open that file too (--debug-buffer).";
        case Action::ReopenWithDebugBuffer:
            return "open it together with the ETDump or the session (--debug-buffer)";
        case Action::ChooseDebugBuffer:
            return "give the right one with --debug-buffer";
        case Action::AssignAmbiguousRuns:
            return "To tell them apart, name the method of each block with --assign METHOD=BLOCKS.";
        case Action::SeparateRuns:
            return fmt::format("To get figures for each group, pass --assign '{}={}'.", remedy.subject,
                               remedy.runs.text());
        case Action::LeaveOutRuns:
            return "To leave it out, select the other blocks with --runs.";
        case Action::SkipWarmUp:
            return fmt::format("To leave that run out, pass --skip {}.", remedy.skip);
        case Action::NameRunsOfBothSides:
            return "add each build's .pte, or say which method the runs belong to with --base-assign and "
                   "--new-assign";
        case Action::PairMethods:
            return "if they are the same method, give them one name with --base-assign or --new-assign; "
                   "otherwise choose a method with --method";
        case Action::None:
            break;
    }
    return remedy.advice;
}

}  // namespace etscope
