// The planned memory of the chosen methods, as read back from the database.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/queries/subject.h"
#include "model/records/lifetimes.h"

namespace etscope {

class Profile;

struct ArenaMap {
    std::string method;
    int arena = 0;
    std::int64_t plannedBytes = 0;
    /// `cpu` or `cuda:0`. Absent in a session of format version 1.
    std::optional<std::string> device;
    std::vector<Lifetime> tensors;
    /// What choosing each of `tensors` selects.
    std::vector<Subject> subjects;
    std::vector<LiveStep> live;
    /// The first of the highest steps.
    LiveStep peak;

    bool aliveAtPeak(const Lifetime& tensor) const {
        return tensor.first.value() <= peak.from && peak.from <= tensor.last.value();
    }
};

/// Empty arenas are left out. Throws FormatError for a damaged session, which therefore never opens.
std::vector<ArenaMap> readMemoryMaps(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
