#include "model/reports/derived/inspector_table.h"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/statistics.h"
#include "model/queries/graph/recorded_op_names.h"

namespace etscope {
namespace {

struct InspectedEvent {
    const SiteInfo* site = nullptr;
    std::vector<Ticks> durations;
    std::vector<std::uint64_t> starts;
};

/// Blocks of one name, method and bundled input that hold the same events, however often.
struct InspectedGroup {
    const Block* first = nullptr;
    std::vector<InspectedEvent> events;
};

class BlockGrouper {
public:
    explicit BlockGrouper(const Profile& profile) : profile_(profile) {}

    void add(const Block& block) {
        const Shape& shape = shapeOf(block);
        const auto [known, isNew] =
            groupOf_.try_emplace({block.name, block.label, block.bundledInput, shape.kind}, groups_.size());
        if (isNew) {
            groups_.push_back({&block});
            for (const SiteInfo* site : shape.sites) {
                groups_.back().events.push_back({site});
            }
        }
        profile_.readDurations(block, durations_);
        profile_.readOffsets(block, offsets_);
        const Ticks origin = profile_.originOf(block);
        for (std::size_t i = 0; i < shape.rows.size(); ++i) {
            InspectedEvent& event = groups_[known->second].events[shape.rows[i]];
            event.durations.push_back(durations_[i]);
            event.starts.push_back(static_cast<std::uint64_t>((origin + offsets_[i]).count));
        }
    }

    std::vector<InspectedGroup> finish() { return std::move(groups_); }

private:
    using Signature = std::tuple<std::optional<InstructionId>, std::string_view, std::string_view>;

    /// A site sequence's distinct events, and which of them each of its events is. Equal lists have one
    /// `kind`.
    struct Shape {
        std::vector<const SiteInfo*> sites;
        std::vector<std::size_t> rows;
        std::size_t kind = 0;
    };

    const Shape& shapeOf(const Block& block) {
        const SiteSequence& sequence = profile_.sitesOf(block);
        const auto [known, isNew] = shapes_.try_emplace(&sequence);
        Shape& shape = known->second;
        if (!isNew) {
            return shape;
        }
        std::map<Signature, std::size_t> rowOf;
        for (const SiteId id : sequence) {
            const SiteInfo& site = profile_.catalog().sites[id];
            const auto [row, added] =
                rowOf.try_emplace({site.instruction, site.event, site.delegateId}, rowOf.size());
            if (added) {
                shape.sites.push_back(&site);
            }
            shape.rows.push_back(row->second);
        }
        shape.kind = kinds_.try_emplace(std::move(rowOf), kinds_.size()).first->second;
        return shape;
    }

    const Profile& profile_;
    std::map<const SiteSequence*, Shape> shapes_;
    std::map<std::map<Signature, std::size_t>, std::size_t> kinds_;
    std::map<std::tuple<std::string_view, std::string_view, std::optional<int>, std::size_t>, std::size_t>
        groupOf_;
    std::vector<InspectedGroup> groups_;
    std::vector<Ticks> durations_;
    std::vector<Ticks> offsets_;
};

/// A counter is not on the host's clock, and is shown only where its own unit reaches the table's.
std::optional<TimeScale> scaleOfEvent(const SiteInfo& site, const TimeScale& host) {
    if (site.role != SiteRole::Counter) {
        return host;
    }
    const bool isTime = site.counterUnit == CounterUnit::Microseconds;
    const TimeScale own{.tick = isTime ? TimeUnit::Microseconds : TimeUnit::Cycles,
                        .unit = host.displayUnit()};
    return (isTime || site.counterUnit == CounterUnit::Cycles) && own.canConvertTo(host.displayUnit())
               ? std::optional(own)
               : std::nullopt;
}

std::vector<Cell> inspectedCells(InspectedEvent& event, const Block& block, std::size_t number,
                                 const TimeScale& host, const RecordedOpNames& opTypes) {
    const SiteInfo& site = *event.site;
    const std::optional<TimeScale> scale = scaleOfEvent(site, host);
    const auto time = [&](FractionalTicks ticks) {
        return scale ? std::optional(scale->inDisplayUnit(ticks)) : std::nullopt;
    };
    const auto at = [&](double percent) { return time(percentileInPlace(event.durations, percent)); };
    return cells(number, block.name, site.event, at(10), at(50), at(90), time(mean(event.durations)), at(0),
                 at(100), opTypes.listFor(site), site.delegateId.empty() ? "False" : "True", site.backend,
                 fmt::format("[{}]", fmt::join(event.starts, ", ")), block.label);
}

}  // namespace

Table inspectorTable(const Profile& profile, const Progress& progress) {
    Table table{{{"", ColumnKind::Integer}, {"event_block_name"}, {"event_name"}}};
    for (const char* statistic : {"p10", "p50", "p90", "avg", "min", "max"}) {
        table.columns.push_back(
            {fmt::format("{} ({})", statistic, nameOf(profile.timeScale().displayUnit())), ColumnKind::Real});
    }
    for (const char* name : {"op_types", "is_delegated_op", "delegate_backend_name", "start_time"}) {
        table.columns.push_back({name});
    }

    BlockGrouper grouper(profile);
    std::set<std::string_view> methods;
    for (const Block& block : profile.blocks()) {
        progress.stopIfCancelled();
        if (block.kind != BlockKind::WarmUp) {
            grouper.add(block);
        }
        if (block.kind == BlockKind::Run && block.method != kUnknownMethod) {
            methods.insert(block.label);
        }
    }
    if (methods.size() > 1) {
        table.columns.push_back({"method"});
    }
    const RecordedOpNames opTypes(profile);
    for (InspectedGroup& group : grouper.finish()) {
        for (InspectedEvent& event : group.events) {
            progress.stopIfCancelled();
            if (event.site->role != SiteRole::Dispatch) {
                table.rows.push_back(
                    {inspectedCells(event, *group.first, table.rows.size(), profile.timeScale(), opTypes)});
                table.rows.back().cells.resize(table.columns.size());
            }
        }
    }
    return table;
}

}  // namespace etscope
