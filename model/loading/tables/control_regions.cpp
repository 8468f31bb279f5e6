#include "model/loading/tables/control_regions.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace etscope {

std::vector<ControlRegion> controlRegions(const ProgramMethod& method) {
    std::vector<ControlRegion> regions;
    const auto add = [&](const char* word, int first, int end, std::optional<InstructionId> chosenBy) {
        if (first < end) {
            regions.push_back({fmt::format("{} #{}–{}", word, first, end - 1), InstructionId(first),
                               InstructionId(end - 1), chosenBy});
        }
    };
    std::set<InstructionId> endsOfThen;
    for (const InstructionId id : method.instructions.ids()) {
        const Instruction& jump = method.instructions[id];
        if (jump.kind != InstructionKind::Jump || endsOfThen.contains(id)) {
            continue;
        }
        const int next = id.value() + 1;
        const int target = jump.destination.value();
        if (target < next) {
            add("loop", target, next, std::nullopt);
            continue;
        }
        add("then", next, target, id);
        // The first side ends with a jump over the second, on a condition that is a constant.
        const InstructionId before(target - 1);
        const Instruction& last = method.instructions[before];
        if (before > id && last.kind == InstructionKind::Jump && last.inputs.empty() &&
            last.destination > before) {
            add("else", target, last.destination.value(), id);
            endsOfThen.insert(before);
        }
    }
    std::ranges::stable_sort(regions, {}, [](const ControlRegion& region) {
        return std::pair(region.first, -region.last.value());
    });
    return regions;
}

}  // namespace etscope
