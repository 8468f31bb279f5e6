#include "model/records/recording.h"

#include <fmt/format.h>

#include "model/records/dump.h"

namespace etscope {

std::int64_t DescribedDump::runCount() const {
    std::int64_t count = 0;
    for (const RunSeries& one : series) {
        count += one.warmUps + one.runs;
    }
    return count;
}

std::string fingerprintOf(const Dump& dump) {
    // The constants of FNV-1a. Descriptions store the result, so this must never change.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::uint64_t end : dump.ends) {
        hash = (hash ^ end) * 0x100000001b3;
    }
    return fmt::format("{}-{:016x}", dump.ends.size(), hash);
}

}  // namespace etscope
