#include "model/timeline/module_bands.h"

#include <algorithm>

namespace etscope {
namespace {

struct OperatorBar {
    Bar bar;
    SliceRef slice;
    BlockId block;
    const SiteInfo* site = nullptr;
    ModuleId module;
};

/// From left to right, each call before what ran inside it.
std::vector<OperatorBar> operatorBars(const Timeline& timeline, const std::vector<std::vector<Bar>>& bars) {
    std::vector<OperatorBar> found;
    for (std::size_t track = kMethodTrack + 1; track < bars.size(); ++track) {
        const auto earlierTracks = static_cast<std::ptrdiff_t>(found.size());
        for (const Bar& bar : bars[track]) {
            const SliceRef slice{track, bar.index};
            const SiteInfo* site = timeline.siteOf(slice);
            if (site->op && site->role != SiteRole::Phase && site->role != SiteRole::Other) {
                found.push_back({bar, slice, timeline.blockOf(slice).id, site,
                                 timeline.catalog().operators[*site->op].module});
            }
        }
        std::inplace_merge(
            found.begin(), found.begin() + earlierTracks, found.end(),
            [](const OperatorBar& a, const OperatorBar& b) { return a.bar.left < b.bar.left; });
    }
    return found;
}

/// Then the operators inside the call say which modules ran, and the call itself would only hide them.
bool isOpenedBy(const OperatorBar& call, const OperatorBar& next) {
    return call.site->role == SiteRole::DelegateCall && next.site->role == SiteRole::DelegateOp &&
           next.bar.left < call.bar.right;
}

}  // namespace

ModuleBands::ModuleBands(const Timeline& timeline, int maxRows) {
    const Catalog& catalog = timeline.catalog();
    for (const ModuleInfo& module : catalog.modules) {
        std::vector<ModuleId> nest = module.parent ? nests_[*module.parent] : std::vector<ModuleId>{};
        if (module.parent && !module.className.empty() && std::ssize(nest) < maxRows) {
            nest.push_back(nests_.nextId());
        }
        nests_.add(std::move(nest));
    }
    for (const SiteInfo* site : timeline.sitesInUse()) {
        if (site->op) {
            rows_ = std::max(rows_, static_cast<int>(nests_[catalog.operators[*site->op].module].size()));
        }
    }
}

std::vector<ModuleBand> ModuleBands::join(const Timeline& timeline,
                                          const std::vector<std::vector<Bar>>& bars) const {
    const std::vector<OperatorBar> operators = operatorBars(timeline, bars);
    std::vector<ModuleBand> bands;
    // The bands that the previous operator lay in, by row.
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < operators.size(); ++at) {
        const OperatorBar& op = operators[at];
        if (at + 1 < operators.size() && isOpenedBy(op, operators[at + 1])) {
            continue;
        }
        const std::vector<ModuleId>& nest = nests_[op.module];
        std::size_t row = 0;
        for (; row < std::min(open.size(), nest.size()); ++row) {
            ModuleBand& band = bands[open[row]];
            if (band.module != nest[row] || band.block != op.block) {
                break;
            }
            band.right = std::max(band.right, op.bar.right);
        }
        for (open.resize(row); row < nest.size(); ++row) {
            const ModuleId outer = row > 0 ? nest[row - 1] : timeline.catalog().methods[op.site->method].root;
            open.push_back(bands.size());
            bands.push_back(
                {nest[row], outer, op.block, op.slice, static_cast<int>(row), op.bar.left, op.bar.right});
        }
    }
    return bands;
}

}  // namespace etscope
