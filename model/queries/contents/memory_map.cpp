#include "model/queries/contents/memory_map.h"

#include <algorithm>
#include <map>

#include "model/base/error.h"
#include "model/queries/program_labels.h"
#include "model/store/profile.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

namespace etscope {
namespace {

bool isSound(const Lifetime& tensor) {
    constexpr std::int64_t kBeyondAnyArena = std::int64_t{1} << 48;
    return tensor.offset >= 0 && tensor.offset < kBeyondAnyArena && tensor.bytes > 0 &&
           tensor.bytes < kBeyondAnyArena && tensor.first.value() >= 0 && tensor.first <= tensor.last;
}

}  // namespace

std::vector<ArenaMap> readMemoryMaps(const Profile& profile, const Filter& filter, const Progress& progress) {
    const ProgramLabels labels(profile, filter);
    std::vector<ArenaMap> maps;
    std::map<ArenaId, std::size_t> positions;
    for (const ArenaRow& row : selectRows<ArenaRow>(profile.database(), "WHERE planned_bytes > 0")) {
        if (labels.chooses(row.method)) {
            positions[row.id] = maps.size();
            maps.push_back({row.method, row.arena, row.plannedBytes, row.device});
        }
    }
    for (LifetimeRow& row : selectRows<LifetimeRow>(profile.database())) {
        if (!positions.contains(row.arena)) {
            continue;
        }
        ArenaMap& map = maps[positions[row.arena]];
        Lifetime& tensor = row.tensor;
        tensor.arena = map.arena;
        if (!isSound(tensor)) {
            throw FormatError("its table et_lifetime holds an impossible tensor");
        }
        map.subjects.push_back(labels.subjectOf(map.method, tensor.instruction));
        map.tensors.push_back(std::move(tensor));
    }
    for (ArenaMap& map : maps) {
        progress.stopIfCancelled();
        map.live = liveBytes(map.tensors);
        if (!map.live.empty()) {
            map.peak = *std::ranges::max_element(map.live, {}, &LiveStep::bytes);
        }
    }
    return maps;
}

}  // namespace etscope
