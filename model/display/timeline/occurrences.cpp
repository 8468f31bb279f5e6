#include "model/display/timeline/occurrences.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "model/base/module_path.h"
#include "model/queries/time/workload.h"
#include "model/reports/listings.h"
#include "model/reports/table/subjects.h"
#include "model/reports/table/word_search.h"

namespace etscope {
namespace {

/// The row that a slice's own time is charged to.
const OperatorInfo* operatorOf(const Catalog& catalog, const SiteInfo& site) {
    const bool timed = site.role == SiteRole::Kernel || site.role == SiteRole::DelegateOp ||
                       site.role == SiteRole::DelegateCall;
    return timed && site.op ? &catalog.operators[*site.op] : nullptr;
}

bool isOccurrence(const Catalog& catalog, const SiteInfo& site, const Subject& subject) {
    const OperatorInfo* op = operatorOf(catalog, site);
    if (!subject.operators.empty()) {
        return op != nullptr && std::ranges::binary_search(subject.operators, site.op.value_or(OperatorId()));
    }
    if (subject.op) {
        return op != nullptr && site.op == subject.op;
    }
    if (subject.instruction) {
        return site.instruction == subject.instruction && site.role != SiteRole::DelegateOp &&
               site.role != SiteRole::Phase;
    }
    if (op == nullptr) {
        return false;
    }
    if (subject.module) {
        return moduleContains(*subject.module, catalog.modules[op->module].path);
    }
    return (subject.opType || subject.moduleClass) && covers(catalog, subject, *op);
}

/// Words find the same operators here as in the tables, and other sites by their label.
std::vector<bool> sitesWithWords(const Profile& profile, const Filter& filter, const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    const auto listed = listedOperators(profile, filter, progress);
    const Table head{.columns = {{"label"}, {"backend"}}};
    WordSearch search(head, filter.text);
    std::vector<bool> found;
    found.reserve(catalog.sites.size());
    for (const SiteInfo& site : catalog.sites) {
        search.row.setValues(site.label, site.backend);
        found.push_back(site.op && operatorOf(catalog, site) != nullptr ? listed[*site.op] != 0
                                                                        : search.rowHasAll());
    }
    return found;
}

/// Orders all slices: by time, and outer before inner.
auto rankOf(const Timeline& timeline, SliceRef slice) {
    return std::tuple(timeline.span(slice).start, slice.track, slice.index);
}

std::optional<SliceRef> nextInBlock(const Timeline& timeline, const SliceSet& set, BlockId block,
                                    std::optional<SliceRef> from, Direction direction) {
    const auto precedes = [&](SliceRef a, SliceRef b) {
        return direction == Direction::Forward ? rankOf(timeline, a) < rankOf(timeline, b)
                                               : rankOf(timeline, b) < rankOf(timeline, a);
    };
    std::optional<SliceRef> nearest;
    for (std::size_t track = 0; track < timeline.tracks().size(); ++track) {
        const std::size_t end = timeline.firstSliceOf(block.next(), track);
        for (SliceRef slice{track, timeline.firstSliceOf(block, track)}; slice.index < end; ++slice.index) {
            const bool wanted = track == kMethodTrack
                                    ? set.wholeBlocks
                                    : set.sites[timeline.tracks()[track].site(slice.index).index()];
            if (wanted && (!from || precedes(*from, slice)) && (!nearest || precedes(slice, *nearest))) {
                nearest = slice;
            }
        }
    }
    return nearest;
}

}  // namespace

bool SliceSet::contains(const Timeline& timeline, SliceRef slice) const {
    const bool wanted = slice.track == kMethodTrack
                            ? wholeBlocks
                            : sites[timeline.tracks()[slice.track].site(slice.index).index()];
    return wanted && blocks[timeline.blockOf(slice).id.index()];
}

SliceSet slicesPassing(const Timeline& timeline, const Profile& profile, const Filter& filter,
                       const Progress& progress) {
    const Catalog& catalog = timeline.catalog();
    SliceSet set{.sites = filter.text.empty() ? std::vector<bool>(catalog.sites.size(), true)
                                              : sitesWithWords(profile, filter, progress),
                 .blocks = std::vector<bool>(timeline.blocks().size()),
                 .wholeBlocks = true};
    if (filter.module || filter.backend) {
        for (std::size_t site = 0; site < set.sites.size(); ++site) {
            const OperatorInfo* op = operatorOf(catalog, catalog.sites[SiteId(site)]);
            set.sites[site] = set.sites[site] && op != nullptr && passes(catalog, *op, filter);
        }
    }
    for (const BlockId block : chosenBlocks(profile, filter)) {
        set.blocks[block.index()] = true;
    }
    return set;
}

SliceSet occurrencesOf(const Timeline& timeline, const Subject& subject) {
    SliceSet set{.wholeBlocks = !subject.op && !subject.instruction && !subject.module && !subject.opType &&
                                !subject.moduleClass && subject.operators.empty()};
    for (const SiteInfo& site : timeline.catalog().sites) {
        set.sites.push_back(isOccurrence(timeline.catalog(), site, subject));
    }
    for (const Block& block : timeline.blocks()) {
        set.blocks.push_back(subject.method.empty() || block.label == subject.method);
    }
    return set;
}

std::optional<SliceRef> nextOccurrence(const Timeline& timeline, const SliceSet& set,
                                       std::optional<SliceRef> from, Direction direction) {
    const int count = static_cast<int>(timeline.blocks().size());
    const int step = direction == Direction::Forward ? 1 : -1;
    const int edge = direction == Direction::Forward ? 0 : count - 1;
    for (int block = from ? timeline.blockOf(*from).id.value() : edge; block >= 0 && block < count;
         block += step, from.reset()) {
        if (!set.blocks[block]) {
            continue;
        }
        if (const auto found = nextInBlock(timeline, set, BlockId(block), from, direction)) {
            return found;
        }
    }
    return std::nullopt;
}

Span stretchAround(const Timeline& timeline, const SliceSet& set, SliceRef slice) {
    const auto outermost = [&](Direction direction) {
        return timeline.span(
            nextInBlock(timeline, set, timeline.blockOf(slice).id, {}, direction).value_or(slice));
    };
    const Span first = outermost(Direction::Forward);
    return {first.start, std::max(first.end(), outermost(Direction::Backward).end()) - first.start};
}

}  // namespace etscope
