#include "views/widgets/control_wording.h"

namespace etscope {

std::string controlWording(const Remedy& remedy) {
    switch (remedy.action) {
        case Action::StateTick:
            return "State the tick in View ▸ Tick and Clock.";
        case Action::GiveClockRate:
            return remedy.subject.empty()
                       ? "give it in View ▸ Tick and Clock"
                       : "open that side, and give its clock rate in View ▸ Tick and Clock";
        case Action::AddDebugBuffer:
            return "add that file with File ▸ Add Files.";
        case Action::ReopenWithDebugBuffer:
            return "add it with File ▸ Add Files";
        case Action::ChooseDebugBuffer:
            return "add the right one with File ▸ Add Files";
        case Action::AssignAmbiguousRuns:
        case Action::SeparateRuns:
            return "Assign or Split Runs, on the Methods page, tells them apart.";
        case Action::LeaveOutRuns:
            return "Choose the other blocks in the toolbar's Runs field.";
        case Action::SkipWarmUp:
            return "Skip warm-up, in the toolbar, leaves it out.";
        case Action::NameRunsOfBothSides:
        case Action::PairMethods:
        case Action::None:
            break;
    }
    return remedy.advice;
}

}  // namespace etscope
