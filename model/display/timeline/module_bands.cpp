#include "model/display/timeline/module_bands.h"

#include <algorithm>

namespace etscope {
namespace {

struct OperatorBar {
    Bar bar;
    SliceRef slice;
    BlockId block;
    const SiteInfo* site = nullptr;
    ModuleId module;
    /// A delegate call with operators inside it.
    bool isOpened = false;
};

/// From left to right, each call before what ran inside it.
std::vector<OperatorBar> operatorBars(const Timeline& timeline, const std::vector<std::vector<Bar>>& bars) {
    std::vector<OperatorBar> found;
    for (std::size_t track = kMethodTrack + 1; track < bars.size(); ++track) {
        const auto earlierTracks = static_cast<std::ptrdiff_t>(found.size());
        for (const Bar& bar : bars[track]) {
            const SliceRef slice{track, bar.index};
            const SiteInfo* site = timeline.siteOf(slice);
            if (const std::optional<OperatorId> op = site->ownOperator()) {
                found.push_back(
                    {bar, slice, timeline.blockOf(slice).id, site, timeline.catalog().operators[*op].module});
            }
        }
        std::inplace_merge(
            found.begin(), found.begin() + earlierTracks, found.end(),
            [](const OperatorBar& a, const OperatorBar& b) { return a.bar.left < b.bar.left; });
    }
    for (std::size_t at = 1; at < found.size(); ++at) {
        found[at - 1].isOpened = found[at - 1].site->role == SiteRole::DelegateCall &&
                                 found[at].site->role == SiteRole::DelegateOp;
    }
    return found;
}

/// Grows bands as operators arrive from left to right.
class BandJoiner {
public:
    void add(const OperatorBar& op, const std::vector<ModuleId>& nest, ModuleId root) {
        const bool isCall = op.site->role == SiteRole::DelegateCall;
        callDepth_ = isCall ? nest.size() : callDepth_;
        // What a backend inserted has no module, yet it runs within that of its call.
        if (op.site->role == SiteRole::DelegateOp && nest.size() < callDepth_) {
            return;
        }
        std::size_t row = 0;
        for (; row < std::min(open_.size(), nest.size()); ++row) {
            ModuleBand& band = bands_[open_[row]];
            if (band.module != nest[row] || band.block != op.block) {
                break;
            }
            band.right = std::max(band.right, op.bar.right);
        }
        // The operators inside a call say whether the deeper bands go on.
        if (op.isOpened && row == nest.size()) {
            return;
        }
        for (open_.resize(row); row < nest.size(); ++row) {
            open_.push_back(bands_.size());
            bands_.push_back({nest[row], row > 0 ? nest[row - 1] : root, op.block, op.slice,
                              static_cast<int>(row), op.bar.left, op.bar.right});
        }
    }

    std::vector<ModuleBand> finish() { return std::move(bands_); }

private:
    std::vector<ModuleBand> bands_;
    /// The bands that the previous operator lay in, by row.
    std::vector<std::size_t> open_;
    std::size_t callDepth_ = 0;
};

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
    BandJoiner joiner;
    for (const OperatorBar& op : operatorBars(timeline, bars)) {
        joiner.add(op, nests_[op.module], timeline.catalog().methods[op.site->method].root);
    }
    return joiner.finish();
}

}  // namespace etscope
