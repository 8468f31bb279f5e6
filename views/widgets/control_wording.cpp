#include "views/widgets/control_wording.h"

namespace etscope {

std::string controlWording(const Remedy& remedy) {
    switch (remedy.action) {
        case Action::StateTick:
            return "If they are cycles, say so in View ▸ Tick and Clock.";
        case Action::GiveClockRate:
            return remedy.subject.empty()
                       ? "give it in View ▸ Tick and Clock"
                       : "open that build, and give its clock rate in View ▸ Tick and Clock";
        case Action::AddDebugBuffer:
            return "add that file with File ▸ Add Files.";
        case Action::ReopenWithDebugBuffer:
            return "add it with File ▸ Add Files";
        case Action::ChooseDebugBuffer:
            return "add the right one with File ▸ Add Files";
        case Action::AssignAmbiguousRuns:
        case Action::SeparateRuns:
            return "To tell them apart, use Assign or Split Runs on the Methods page.";
        case Action::LeaveOutRuns:
            return "To leave it out, type the numbers of the other blocks into the toolbar's All runs "
                   "field.";
        case Action::SkipWarmUp:
            return "To leave that run out, tick Skip warm-up in the toolbar.";
        case Action::NameRunsOfBothSides:
        case Action::PairMethods:
        case Action::None:
            break;
    }
    return remedy.advice;
}

}  // namespace etscope
