#include "model/queries/time/site_totals.h"

#include <map>
#include <string_view>
#include <utility>

namespace etscope {

std::vector<SiteTotal> siteTotals(const Profile& profile, const RunGroup& group, SiteRole role,
                                  const Progress& progress) {
    std::vector<SiteTotal> totals;
    std::map<std::pair<InstructionId, std::string_view>, std::size_t> totalOfEvent;
    // For each site sequence, its wanted events: their positions in it, and in `totals`.
    std::map<const SiteSequence*, std::vector<std::pair<std::size_t, std::size_t>>> wanted;
    std::vector<Ticks> durations;
    for (const BlockId run : group.runs) {
        progress.stopIfCancelled();
        const Block& block = profile.blocks()[run];
        const SiteSequence& sequence = profile.sitesOf(block);
        const auto [events, isNewSequence] = wanted.try_emplace(&sequence);
        for (std::size_t position = 0; isNewSequence && position < sequence.size(); ++position) {
            const SiteInfo& site = profile.catalog().sites[sequence[position]];
            if (site.role == role && site.instruction) {
                const auto [total, isNew] =
                    totalOfEvent.try_emplace({*site.instruction, site.event}, totals.size());
                if (isNew) {
                    totals.push_back({&site, *site.instruction});
                }
                events->second.emplace_back(position, total->second);
            }
        }
        if (!events->second.empty()) {
            profile.readDurations(block, durations);
        }
        for (const auto& [position, total] : events->second) {
            ++totals[total].count;
            totals[total].sum += fractional(durations[position]).count;
            if (totals[total].site->perOperator) {
                totals[total].values.push_back(durations[position]);
            }
        }
    }
    return totals;
}

}  // namespace etscope
