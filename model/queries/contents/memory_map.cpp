#include "model/queries/contents/memory_map.h"

#include <algorithm>
#include <map>

#include "model/base/error.h"
#include "model/queries/program_labels.h"
#include "model/store/profile.h"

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
    std::map<std::int64_t, std::size_t> positions;
    for (Statement row = profile.database().query("SELECT * FROM et_arena WHERE planned_bytes > 0");
         row.next();) {
        std::int64_t id = 0;
        ArenaMap map;
        row.read(id, map.method, map.arena, map.plannedBytes);
        if (labels.chooses(map.method)) {
            positions[id] = maps.size();
            maps.push_back(std::move(map));
        }
    }
    for (Statement row = profile.database().query("SELECT * FROM et_lifetime"); row.next();) {
        auto id = row.get<std::int64_t>(0);
        if (!positions.contains(id)) {
            continue;
        }
        ArenaMap& map = maps[positions[id]];
        Lifetime tensor{.arena = map.arena};
        row.read(id, tensor.offset, tensor.bytes, tensor.first, tensor.last, tensor.role, tensor.instruction,
                 tensor.op, tensor.name, tensor.dtype, tensor.shape);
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
