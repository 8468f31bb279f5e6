#include "views/widgets/control_wording.h"

namespace etscope {

std::string controlWording(const Remedy& remedy) {
    switch (remedy.action) {
        case Action::StateTick:
            return "Say what the device's clock counts in View ▸ Tick and Clock.";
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
            return "To tell them apart, use Assign or Split Runs on the Methods page.";
        case Action::LeaveOutRuns:
            return "To leave them out, type the numbers of the other blocks into the toolbar's All runs "
                   "field.";
        case Action::SkipWarmUp:
            return "To leave it out, tick Skip warm-up in the toolbar.";
        case Action::NameRunsOfBothSides:
        case Action::PairMethods:
        case Action::None:
            break;
    }
    return remedy.advice;
}

}  // namespace etscope
