#include <algorithm>
#include <map>

#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/queries/time/workload.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

struct EventSamples {
    std::string_view label;
    const SiteInfo* site = nullptr;
    /// Null when its sites are charged to different rows, or to none.
    const OperatorInfo* op = nullptr;
    std::vector<Ticks> durations;
};

/// Gathers the durations of each distinct event of each label, in order of first appearance.
class EventCollector {
public:
    explicit EventCollector(const Profile& profile) : profile_(profile) {}

    void add(const Block& block) {
        const auto [rows, isNew] = rowsOfPlan_.try_emplace({block.label, block.pattern, block.method});
        if (isNew) {
            for (const SiteId site : profile_.sitesOf(block)) {
                rows->second.push_back(rowOf(block.label, profile_.catalog().sites[site]));
            }
        }
        profile_.readDurations(block, durations_);
        for (std::size_t i = 0; i < durations_.size(); ++i) {
            events_[rows->second[i]].durations.push_back(durations_[i]);
        }
    }

    std::vector<EventSamples> finish() { return std::move(events_); }

private:
    std::size_t rowOf(std::string_view label, const SiteInfo& site) {
        const bool hasRow = site.op && site.role != SiteRole::Run;
        const OperatorInfo* op = hasRow ? &profile_.catalog().operators[*site.op] : nullptr;
        const auto [row, isNew] = rowOfEvent_.try_emplace(
            {label, site.instruction, site.event, site.delegateId.empty()}, events_.size());
        if (isNew) {
            events_.push_back({label, &site, op});
        } else if (events_[row->second].op != op) {
            events_[row->second].op = nullptr;
        }
        return row->second;
    }

    const Profile& profile_;
    std::vector<EventSamples> events_;
    std::map<std::tuple<std::string_view, PatternId, MethodId>, std::vector<std::size_t>> rowsOfPlan_;
    std::map<std::tuple<std::string_view, std::optional<InstructionId>, std::string_view, bool>, std::size_t>
        rowOfEvent_;
    std::vector<Ticks> durations_;
};

Row eventRow(EventSamples& event) {
    const SiteInfo& site = *event.site;
    // A counter's values are no times; the `counters` report has them.
    const auto time = [&](FractionalTicks ticks) {
        return site.role == SiteRole::Counter ? std::nullopt : std::optional(ticks);
    };
    const auto at = [&](double percent) { return time(percentileInPlace(event.durations, percent)); };
    const auto [least, most] = std::ranges::minmax(event.durations);
    return {cells(event.label, site.event, site.instruction, site.delegateId, event.durations.size(),
                  time(fractional(least)), at(10), at(50), at(90), time(fractional(most)),
                  time(mean(event.durations)), site.backend,
                  event.op != nullptr ? column::handleList(event.op->handles) : "",
                  event.op != nullptr ? std::optional(event.op->attribution) : std::nullopt),
            {.method = std::string(event.label),
             .op = event.op != nullptr ? site.op : std::nullopt,
             .instruction = site.instruction}};
}

Table eventsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"event", ColumnKind::Text, "Event",
         "Its name, or its delegate id. Events overlap: do not sum them."},
        column::instruction(),
        column::delegateId(),
        {"count", ColumnKind::Integer, "Count", "How often it was logged."},
        {"min", ColumnKind::Time, "Min", "The shortest time of one occurrence."},
        {"p10", ColumnKind::Time, "p10", "The 10th percentile of its times."},
        {"p50", ColumnKind::Time, "Median", "The median time of one occurrence."},
        {"p90", ColumnKind::Time, "p90", "The 90th percentile of its times."},
        {"max", ColumnKind::Time, "Max", "The longest time of one occurrence."},
        {"mean", ColumnKind::Time, "Mean", "The mean time of one occurrence."},
        column::backend(),
        column::debugHandles(),
        column::detail({"attribution", ColumnKind::Text, "Attribution", "How its debug handles were found."}),
    }};
    EventCollector collector(profile);
    for (const BlockId id : chosenBlocks(profile, filter)) {
        progress.stopIfCancelled();
        if (profile.blocks()[id].kind != BlockKind::Failed) {
            collector.add(profile.blocks()[id]);
        }
    }
    std::vector<EventSamples> events = collector.finish();
    std::erase_if(events, [&](const EventSamples& event) {
        return event.op != nullptr
                   ? !passes(profile.catalog(), *event.op, filter)
                   : filter.module || (filter.backend && event.site->backend != filter.backend);
    });
    table.rows.resize(events.size());
    forEachPart(events.size(), profile.blocks().size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            progress.stopIfCancelled();
            table.rows[i] = eventRow(events[i]);
        }
    });
    return table;
}

}  // namespace

Report eventsReport() {
    return {"events", "a distinct event in the ETDump; events nest, so do not sum them", eventsTable};
}

}  // namespace etscope
