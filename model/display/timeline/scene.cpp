#include "model/display/timeline/scene.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace etscope {
namespace {

constexpr int kMostModuleRows = 4;
constexpr int kNarrowestRunWithModules = 40;
/// How many columns the pointer may miss a slice by.
constexpr int kPointerReach = 3;

constexpr std::array<std::string_view, kLanes.size()> kLaneTitles{"Methods", "Instructions", "Phases",
                                                                  "In delegates"};

std::vector<SceneRow> arrangeRows(const std::vector<Track>& tracks, int moduleRows) {
    std::vector<SceneRow> rows;
    for (std::size_t track = 0; track < tracks.size(); ++track) {
        const std::string_view title = kLaneTitles[static_cast<std::size_t>(tracks[track].lane())];
        rows.push_back({.title = tracks[track].row() == 0 ? title : "", .track = track});
        for (int row = 0; track == kMethodTrack && row < moduleRows; ++row) {
            rows.push_back({.title = row == 0 ? "Modules" : "", .bandRow = row});
        }
    }
    return rows;
}

}  // namespace

Scene::Scene(const Profile& profile, const Progress& progress)
    : timeline_(profile, progress),
      withIdle_(timeline_.extents(), TimeAxis::Idle::Shown),
      withoutIdle_(timeline_.extents(), TimeAxis::Idle::Hidden),
      modules_(timeline_, kMostModuleRows),
      rows_(arrangeRows(timeline_.tracks(), modules_.rows())) {
    std::map<std::string_view, int> runs;
    for (const Block& block : timeline_.blocks()) {
        runNumbers_.add(block.kind == BlockKind::Run ? ++runs[block.label] : 0);
    }
}

std::string Scene::titleOf(const Block& block) const {
    switch (block.kind) {
        case BlockKind::Run:
            return fmt::format("{}, run {}", block.label, runNumbers_[block.id]);
        case BlockKind::Load:
            return block.label.empty() ? "load" : "load " + block.label;
        case BlockKind::Failed:
            return block.label.empty() ? "failed run" : block.label + ", failed run";
        case BlockKind::WarmUp:
            return block.label + ", warm-up";
        case BlockKind::Other:
            break;
    }
    return block.name;
}

Frame Scene::frame(const Projection& projection) const {
    Frame frame;
    for (const Track& track : timeline_.tracks()) {
        frame.bars.push_back(visibleBars(track, projection));
    }
    const auto isWide = [](const Bar& block) { return block.width() >= kNarrowestRunWithModules; };
    if (std::ranges::any_of(frame.bars[kMethodTrack], isWide)) {
        frame.bands = modules_.join(timeline_, frame.bars);
    }
    return frame;
}

Hit Scene::hit(const Projection& projection, std::size_t row, int column) const {
    if (const std::optional<std::size_t> track = rows_[row].track) {
        const auto bar = barNear(visibleBars(timeline_.tracks()[*track], projection), column, kPointerReach);
        return bar ? Hit{.slice = SliceRef{*track, bar->index}} : Hit{};
    }
    for (const ModuleBand& band : frame(projection).bands.value_or(std::vector<ModuleBand>{})) {
        if (band.row == rows_[row].bandRow && band.left <= column && column < band.right) {
            return {.band = band};
        }
    }
    return {};
}

std::optional<Subject> Scene::subjectOf(const Hit& hit) const {
    if (hit.band) {
        return Subject{.method = timeline_.blocks()[hit.band->block].label,
                       .module = timeline_.catalog().modules[hit.band->module].path,
                       .block = hit.band->block};
    }
    return hit.slice ? std::optional(timeline_.subjectOf(*hit.slice)) : std::nullopt;
}

std::vector<BlockId> Scene::runsBetween(Ticks from, Ticks to) const {
    std::vector<BlockId> runs;
    for (const Block& block : timeline_.blocks()) {
        const Span span = timeline_.span(sliceOf(block.id));
        if (block.kind == BlockKind::Run && span.start < to && span.end() > from) {
            runs.push_back(block.id);
        }
    }
    return runs;
}

SliceRef Scene::sliceNear(std::size_t track, Ticks time) const {
    const Track& slices = timeline_.tracks()[track];
    const std::size_t after = slices.firstFrom(time);
    const bool takeEarlier = after == slices.size() || (after > 0 && time - slices.span(after - 1).end() <
                                                                         slices.span(after).start - time);
    return {track, takeEarlier ? after - 1 : after};
}

}  // namespace etscope
