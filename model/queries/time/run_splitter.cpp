#include "model/queries/time/run_splitter.h"

#include <algorithm>

#include "model/base/statistics.h"

namespace etscope {

RunSplitter::RunSplitter(const Catalog& catalog, const SiteSequence& sequence) {
    std::optional<std::size_t> run;
    const auto charge = [&](std::size_t position) {
        operators_.push_back(*catalog.sites[sequence[position]].op);
        positions_.push_back(position);
    };
    for (std::size_t position = 0; position < sequence.size(); ++position) {
        const SiteInfo& site = catalog.sites[sequence[position]];
        if (site.role == SiteRole::DelegateCall) {
            const auto isInside = [&](OperatorId id) {
                const OperatorInfo& op = catalog.operators[id];
                return op.kind == OperatorKind::DelegateOp && op.instruction == site.instruction;
            };
            const auto outside = std::find_if_not(operators_.rbegin(), operators_.rend(), isInside);
            parents_.push_back({static_cast<std::size_t>(operators_.rend() - outside), operators_.size()});
        }
        if (site.role == SiteRole::Kernel || site.role == SiteRole::DelegateCall ||
            site.role == SiteRole::DelegateOp) {
            charge(position);
        } else if (site.role == SiteRole::Run) {
            run = position;
        }
    }
    if (run) {
        parents_.push_back({0, operators_.size()});
        charge(*run);
    }
}

int RunSplitter::split(std::span<const Ticks> durations, std::vector<Ticks>& parts) const {
    parts.resize(positions_.size());
    std::ranges::transform(positions_, parts.begin(),
                           [&](std::size_t position) { return durations[position]; });
    int overruns = 0;
    for (const Parent& parent : parents_) {
        const std::span children =
            std::span(parts).subspan(parent.firstChild, parent.part - parent.firstChild);
        const Ticks inside = sum(children);
        if (inside <= parts[parent.part]) {
            parts[parent.part] -= inside;
        } else {
            std::ranges::fill(children, Ticks{});
            ++overruns;
        }
    }
    return overruns;
}

}  // namespace etscope
