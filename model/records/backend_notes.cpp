#include "model/records/backend_notes.h"

#include <algorithm>
#include <array>
#include <utility>

namespace etscope {

std::string_view howToTimeOperators(std::string_view backendId) {
    using Advice = std::pair<std::string_view, std::string_view>;
    constexpr std::array kSwitches{
        Advice{"", "Add the .pte or the ETRecord to learn which backend it is."},
        Advice{"XnnpackBackend",
               "To get those times, also build the backend with EXECUTORCH_ENABLE_EVENT_TRACER."},
        Advice{"VulkanBackend",
               "To get those times, also build the backend with EXECUTORCH_ENABLE_EVENT_TRACER. WebGPU, "
               "which runs under the same name, has no such setting."},
        Advice{"CoreMLBackend",
               "To get its estimates, run on macOS 14.4 or iOS 17.4 or later, with the backend built with "
               "EXECUTORCH_BUILD_DEVTOOLS."},
        Advice{"QnnBackend",
               "To get each operator's cycles, export with profile_level=2 in "
               "generate_qnn_executorch_compiler_spec()."},
        Advice{"NeutronBackend",
               "To get each kernel's cycles, export with use_profiling=True in "
               "generate_neutron_compile_spec()."}};
    constexpr auto kWithoutSwitch = std::to_array<std::string_view>(
        {"ArmBackend", "CudaBackend", "EnnBackend", "EthosUBackend", "MLXBackend", "MPSBackend",
         "MetalBackend", "NeuropilotBackend", "OpenvinoBackend", "VgfBackend"});
    if (const auto* const known = std::ranges::find(kSwitches, backendId, &Advice::first);
        known != kSwitches.end()) {
        return known->second;
    }
    return std::ranges::count(kWithoutSwitch, backendId) > 0
               ? "ExecuTorch has no setting to time them; the vendor's own profiler may be able to."
               : "A backend must log its operators to the event tracer itself; see whether it has an option "
                 "for that.";
}

}  // namespace etscope
